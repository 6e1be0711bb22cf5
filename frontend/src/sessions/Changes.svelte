<!-- @component What a turn or a call changed, and the ways to take it back. -->
<script lang="ts">
  import { api } from '../lib/api';
  import type { Restored, RewindPreview, UndoSnapshot } from '../lib/bindings';
  import { Query, Task } from '../lib/query.svelte';
  import { capital, count } from '../lib/words';
  import Diff from '../ui/Diff.svelte';
  import Notice from '../ui/Notice.svelte';
  import Progress from '../ui/Progress.svelte';
  import Rewind from './Rewind.svelte';
  import { omissions } from './words';

  const { step }: { step: UndoSnapshot } = $props();

  /** Up to this many diffs are open from the start. */
  const fewFiles = 3;
  const id = $derived(step.id);
  const changes = new Query(() => api.Changes(id));
  const files = $derived(changes.value?.files ?? []);
  const task = new Task();
  let preview = $state.raw<RewindPreview>();
  let result = $state.raw<Restored>();

  const restore = () => task.run(async () => (result = await api.Restore(id)));
  const plan = (before: string) =>
    task.run(async () => {
      const planned = await api.PlanRewind(before);
      if (planned.files?.length || planned.git?.length) preview = planned;
      else
        result = {
          summary: 'There is nothing to put back.',
          details: omissions(planned),
          failed: false,
          undo: '',
        };
    });
</script>

<div class="stack changes">
  <div class="row wrap">
    <button onclick={() => plan(id)} title="Puts the whole worktree back as it was, after a preview">
      Rewind to before this…
    </button>
    {#if files.some(({ status }) => status !== 'added') || changes.value?.git?.length || changes.value?.more}
      <button
        onclick={restore}
        title="Brings back what this replaced or removed, and overwrites no newer work"
      >
        Restore
      </button>
    {/if}
  </div>
  {#if task.busy}<Progress label="Working" />{/if}
  <Notice text={task.error || changes.error} />
  {#if result}
    {const undo = $derived(result.undo)}
    <Notice
      tone={result.failed ? 'error' : 'info'}
      text={[result.summary, ...(result.details ?? [])].join('\n')}
    >
      {#if undo}<button onclick={() => plan(undo)}>Take it back…</button>{/if}
    </Notice>
  {/if}
  {#if changes.value}
    <ul aria-label="Files">
      {#each files as file, i (i)}
        <li>
          {#snippet name()}
            <span class={['small status', file.status]}>{capital(file.status)}</span>
            <bdo dir="ltr" class="mono">{file.path}</bdo>
            {#if file.note}<span class="small dim">{file.note}</span>{/if}
          {/snippet}
          {#if file.diff}
            <details open={files.length <= fewFiles}>
              <summary>{@render name()}</summary>
              <Diff text={file.diff} />
            </details>
          {:else}
            <p class="plain">{@render name()}</p>
          {/if}
        </li>
      {/each}
      {#each changes.value.git as item (item)}<li class="plain">Dropped {item}</li>{/each}
    </ul>
    {#if changes.value.more}<p class="dim">And {count(changes.value.more, 'more file')}.</p>{/if}
    <Notice tone="warning" text={omissions(changes.value).join('\n')} />
  {/if}
</div>

{#if preview}
  <Rewind bind:preview done={(rewound) => (result = rewound)} onclose={() => (preview = undefined)} />
{/if}

<style>
  .changes {
    padding: 8px 14px 16px 39px;
  }
  li {
    padding-block: 2px;
    overflow-wrap: anywhere;
  }
  summary {
    margin-bottom: 2px;
    color: inherit;
  }
  details[open] {
    margin-bottom: 8px;
  }
  .plain {
    padding-left: 14px;
  }
  .status {
    display: inline-block;
    width: 62px;
    color: var(--dim);
  }
  .added {
    color: var(--allow);
  }
  .removed {
    color: var(--deny);
  }
  @media (max-width: 760px) {
    .changes {
      padding-left: 14px;
    }
  }
</style>
