<!-- @component An administrator edits, previews, signs and publishes the block. -->
<script lang="ts">
  import { api } from '../lib/api';
  import { live } from '../lib/app.svelte';
  import type { Draft, OrgGrants } from '../lib/bindings';
  import { Task } from '../lib/query.svelte';
  import Field from '../ui/Field.svelte';
  import FolderInput from '../ui/FolderInput.svelte';
  import Notice from '../ui/Notice.svelte';
  import Section from '../ui/Section.svelte';
  import OrganizationBlock from './OrganizationBlock.svelte';
  import OrganizationTerms from './OrganizationTerms.svelte';
  import { unsigned } from './unsigned.svelte';

  const { draft, onchange }: { draft: Draft; onchange: () => Promise<void> } = $props();

  const stored = $derived({ grants: draft.grants, revision: draft.revision });
  const edit = $derived(unsigned.edit ?? stored);
  const destination = $derived(unsigned.destination ?? draft.destination);
  let token = $state('');

  const overtaken = $derived(edit.revision !== draft.revision);
  const signed = $derived(draft.signed && !unsigned.edit);
  const block = $derived({
    ...edit,
    grants: { ...edit.grants, deny: edit.grants.deny?.filter((line) => line.trim()) ?? null },
  });
  const preview = live(() => api.PreviewPolicy(block));
  const signing = new Task();
  const publishing = new Task();

  function change(grants: OrgGrants, revision = edit.revision) {
    const isAsStored = JSON.stringify(grants) === JSON.stringify(draft.grants);
    unsigned.edit = isAsStored ? undefined : { grants, revision };
    signing.error = '';
  }

  async function sign() {
    try {
      await api.SignPolicy(block, preview.value ?? []);
      unsigned.edit = undefined;
    } finally {
      await onchange();
      await preview.reload();
    }
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    void publishing.run(async () => {
      await api.PublishPolicy(destination, token);
      token = '';
      await Promise.all([onchange(), preview.reload()]);
      unsigned.destination = undefined;
    });
  }
</script>

<Section
  title="Administer {draft.organization}"
  about="Modes, presets, members and audit are set in the file."
>
  <p class="dim small"><code class="grow">{draft.file}</code></p>
  <OrganizationBlock bind:grants={() => edit.grants, change} scopeRows={draft.scope_rows ?? []} />
</Section>

<Section title="Preview" about="What members will be bound to, and what differs from your last publication.">
  {#snippet tools()}
    <span class="tag" role="status">{!signed ? 'not signed' : draft.published ? 'published' : 'signed'}</span>
    <button
      class={{ primary: !signed }}
      disabled={!preview.value || overtaken}
      onclick={() => signing.run(sign)}
    >
      Sign
    </button>
  {/snippet}
  {#if overtaken}
    <Notice tone="warning" text="These terms were changed in the file while you edited them here.">
      <button onclick={() => change(draft.grants)}>Use the file’s</button>
      <button onclick={() => change(edit.grants, draft.revision)}>Keep mine</button>
    </Notice>
  {:else}
    <Notice text={preview.error || signing.error} />
  {/if}
  {#if preview.value}<OrganizationTerms terms={preview.value} />{/if}
</Section>

<Section title="Publish" about="Members take the signed file at their next refresh.">
  <form class="panel padded stack" {onsubmit}>
    <div class="fields">
      <Field label="Destination" hint="A git repository, an https:// address that takes a PUT, or a folder.">
        <FolderInput
          required
          unchecked
          bind:value={() => destination, (typed) => (unsigned.destination = typed)}
        />
      </Field>
      <Field label="Token for publishing" hint="If the host wants one. It stays in your keychain.">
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
        <p class="dim small grow">{draft.how_to_join}</p>
        <pre><bdo dir="ltr">{draft.join_command}</bdo></pre>
      </div>
    {/if}
  </form>
</Section>
