<!-- @component The preview of a rewind. Only what it shows is done. -->
<script lang="ts">
  import { api } from '../lib/api';
  import type { Restored, RewindPreview } from '../lib/bindings';
  import { count, folderName } from '../lib/words';
  import Dialog from '../ui/Dialog.svelte';
  import Notice from '../ui/Notice.svelte';
  import { omissions } from './words';

  interface Props {
    preview: RewindPreview;
    done: (result: Restored) => void;
    onclose: () => void;
  }
  let { preview = $bindable(), done, onclose }: Props = $props();

  const verbs: Record<string, string> = { added: 'Bring back', changed: 'Revert', removed: 'Remove' };

  async function submit() {
    const { id } = preview.snapshot;
    try {
      done(await api.Rewind(id, preview.fingerprint));
    } catch (error) {
      // Where the worktree has changed, the next press is about what it holds now.
      preview = await api.PlanRewind(id);
      throw error;
    }
  }
</script>

<Dialog
  title="Rewind {folderName(preview.snapshot.repository) || 'these files'}"
  action="Rewind"
  working="Rewinding…"
  {submit}
  {onclose}
>
  <p class="grow">
    To before <q><bdo dir="ltr">{preview.snapshot.title}</bdo></q>. You can take the rewind back.
  </p>
  <Notice tone="warning" text={[...(preview.notes ?? []), ...omissions(preview)].join('\n')} />
  <ul aria-label="What changes">
    {#each preview.files as file, i (i)}
      <li class="row">
        <span class="dim verb">{verbs[file.status]}</span>
        <span class="grow">
          <bdo dir="ltr" class="mono">{file.path}</bdo>
          {#if file.note}<span class="small dim">{file.note}</span>{/if}
        </span>
      </li>
    {/each}
    {#each preview.git as item (item)}
      <li class="row"><span class="dim verb">Bring back</span><span class="grow">{item}</span></li>
    {/each}
  </ul>
  {#if preview.more}<p class="dim">And {count(preview.more, 'more file')}.</p>{/if}
  {#if preview.more_left_out}<p class="dim">
      {count(preview.more_left_out, 'more file')} will be left out.
    </p>{/if}
</Dialog>

<style>
  li {
    align-items: baseline;
  }
  .verb {
    flex: none;
    width: 76px;
  }
</style>
