<!-- @component Shows the rules and checks that Sayso drafts for a repository, and writes them. -->
<script lang="ts">
  import { api } from '../lib/api';
  import { Query } from '../lib/query.svelte';
  import { toast } from '../lib/toast.svelte';
  import { folderName } from '../lib/words';
  import Dialog from '../ui/Dialog.svelte';
  import Notice from '../ui/Notice.svelte';
  import EntryText from './EntryText.svelte';
  import Impact from './Impact.svelte';

  const { dir, onclose }: { dir: string; onclose: () => void } = $props();
  const draft = new Query(() => api.DraftTeam(dir));
  const entries = $derived(draft.value?.entries ?? []);

  async function submit() {
    if (!entries.length) return;
    await api.StartTeam();
    toast.say('Written. Commit the .sayso folder to share it.');
  }
</script>

<Dialog
  title="Rules for {folderName(dir)}"
  action={entries.length ? 'Write them' : 'Close'}
  {submit}
  {onclose}
>
  <Notice text={draft.error} />
  {#if entries.length}
    <p class="dim">Drafted from the repository’s manifests and your history. What it has already stays.</p>
    <ul class="panel rows">
      {#each entries as entry, i (i)}<li class="row"><EntryText {entry} /></li>{/each}
    </ul>
    <Impact impact={draft.value?.impact} />
  {:else if !draft.error}
    <p class="dim">
      {draft.value
        ? 'Its manifests and your history suggest nothing new.'
        : 'Reading its manifests and your history…'}
    </p>
  {/if}
  {#if draft.value?.left?.length}
    <h3>Left out</h3>
    <ul class="panel rows">
      {#each draft.value.left as entry, i (i)}<li class="row"><EntryText {entry} /></li>{/each}
    </ul>
  {/if}
</Dialog>
