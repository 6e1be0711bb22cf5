<!-- @component An administrator edits, previews, signs and publishes the block. -->
<script lang="ts">
  import { api } from '../lib/api';
  import { live } from '../lib/app.svelte';
  import type { Draft, OrgGrants } from '../lib/bindings';
  import { Task } from '../lib/query.svelte';
  import Field from '../ui/Field.svelte';
  import Notice from '../ui/Notice.svelte';
  import Section from '../ui/Section.svelte';
  import OrganizationBlock from './OrganizationBlock.svelte';
  import OrganizationTerms from './OrganizationTerms.svelte';

  const { draft, onchange }: { draft: Draft; onchange: () => Promise<void> } = $props();

  // Each is derived twice, so that only a change to the stored value replaces what is being typed.
  const storedGrants = $derived(JSON.stringify(draft.grants));
  const storedDestination = $derived(draft.destination);
  let grants = $derived(JSON.parse(storedGrants) as OrgGrants);
  let destination = $derived(storedDestination);
  let token = $state('');

  const block = $derived({ ...grants, deny: grants.deny?.filter((line) => line.trim()) ?? null });
  const signed = $derived(draft.signed && JSON.stringify(grants) === storedGrants);
  const preview = live(() => api.PreviewPolicy(block));
  const signing = new Task();
  const publishing = new Task();

  async function sign() {
    try {
      await api.SignPolicy(block, preview.value ?? []);
      await onchange();
      grants = JSON.parse(storedGrants) as OrgGrants;
    } finally {
      await preview.reload();
    }
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    void publishing.run(async () => {
      await api.PublishPolicy(destination, token);
      token = '';
      await Promise.all([onchange(), preview.reload()]);
    });
  }
</script>

<Section
  title="Administer {draft.organization}"
  about="Modes, presets, members and audit are set in the file."
>
  <p class="dim small"><code class="grow">{draft.file}</code></p>
  <OrganizationBlock bind:grants scopeRows={draft.scope_rows ?? []} />
</Section>

<Section title="Preview" about="What members will be bound to, and what differs from your last publication.">
  {#snippet tools()}
    <span class="tag" role="status">{!signed ? 'not signed' : draft.published ? 'published' : 'signed'}</span>
    <button class={{ primary: !signed }} disabled={!preview.value} onclick={() => signing.run(sign)}>
      Sign
    </button>
  {/snippet}
  <Notice text={preview.error || signing.error} />
  {#if preview.value}<OrganizationTerms terms={preview.value} />{/if}
</Section>

<Section title="Publish" about="Members take the signed file at their next refresh.">
  <form class="panel padded stack" {onsubmit}>
    <div class="fields">
      <Field label="Destination" hint="A git repository, an https:// address that takes a PUT, or a path.">
        <input required spellcheck="false" bind:value={destination} />
      </Field>
      <Field label="Bearer token" hint="If the host wants one. It stays in the keychain.">
        <input type="password" autocomplete="off" bind:value={token} />
      </Field>
    </div>
    <div class="row">
      <button class={{ primary: signed && !draft.published }} disabled={!signed}>
        {publishing.busy ? 'Publishing…' : 'Publish'}
      </button>
      {#if !signed}<p class="dim grow">Sign it first.</p>{/if}
    </div>
    <Notice text={publishing.error} />
    {#if draft.destination}
      <div>
        <p class="dim small">Members join with</p>
        <pre><bdo dir="ltr">{draft.join_command}</bdo></pre>
      </div>
    {/if}
  </form>
</Section>
