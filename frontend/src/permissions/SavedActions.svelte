<script lang="ts">
  import { api } from '../lib/api';
  import { live } from '../lib/app.svelte';
  import type { ManageSaved } from '../lib/bindings';
  import { toast } from '../lib/toast.svelte';
  import Empty from '../ui/Empty.svelte';
  import Notice from '../ui/Notice.svelte';
  import Section from '../ui/Section.svelte';
  import SavedEditor from './SavedEditor.svelte';
  import SavedText from './SavedText.svelte';

  const actions = live(api.SavedActions);
  let editing = $state.raw<ManageSaved>();
</script>

<Section title="Saved actions">
  <Notice text={actions.error} />
  {#if actions.value?.length}
    <ul class="panel rows">
      {#each actions.value as saved (saved.id)}
        <li class="row">
          <SavedText {saved} />
          {#if saved.dormant}<span class="tag">past its limits, so not in use</span>{/if}
          {#if saved.lifetime !== 'once'}
            <button class="quiet" onclick={() => (editing = saved)}>Edit</button>
          {/if}
          <button onclick={() => toast.report(api.Revoke(saved.id), 'Revoked.')}>Revoke</button>
        </li>
      {/each}
    </ul>
  {:else if !actions.error}
    <Empty>An answer that you keep, such as “Always allow”, is listed here.</Empty>
  {/if}
</Section>

{#if editing}<SavedEditor saved={editing} onclose={() => (editing = undefined)} />{/if}
