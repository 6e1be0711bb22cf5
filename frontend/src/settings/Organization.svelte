<script lang="ts">
  import { api } from '../lib/api';
  import { live } from '../lib/app.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Field from '../ui/Field.svelte';
  import Notice from '../ui/Notice.svelte';
  import Page from '../ui/Page.svelte';
  import Section from '../ui/Section.svelte';
  import OrganizationEditor from './OrganizationEditor.svelte';
  import OrganizationMember from './OrganizationMember.svelte';

  const draft = live(api.Draft);
  let starting = $state(false);
  let name = $state('');
</script>

<Page title="Organization approvals">
  <OrganizationMember />
  {#if draft.value}
    <OrganizationEditor draft={draft.value} onchange={draft.reload} />
  {:else if draft.value === null || draft.error}
    <Section title="Administer" about="Set the rules for a whole team, in one signed file.">
      {#snippet tools()}
        <button onclick={() => (starting = true)}>Start a policy</button>
      {/snippet}
      <Notice text={draft.error} />
    </Section>
  {/if}
</Page>

{#if starting}
  <Dialog
    title="Start a policy"
    action="Start"
    submit={() => api.StartPolicy(name).then(draft.reload)}
    onclose={() => (starting = false)}
  >
    <p class="dim">
      Its signing key stays in your keychain. It binds nobody until you publish it and they join.
    </p>
    <Field label="Organization’s name"><input required bind:value={name} /></Field>
  </Dialog>
{/if}
