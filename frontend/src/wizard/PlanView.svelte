<!-- @component The changes to agents' settings, before they are made. -->
<script lang="ts">
  import type { SetupPlan } from '../lib/bindings';
  import { capital } from '../lib/words';
  import Diff from '../ui/Diff.svelte';
  import Empty from '../ui/Empty.svelte';
  import Notice from '../ui/Notice.svelte';

  const { plan }: { plan: SetupPlan } = $props();
</script>

{#each plan.problems as problem, i (i)}<Notice text={problem} />{/each}
{#if plan.changes?.length}
  <ul class="panel rows">
    {#each plan.changes as change, i (i)}
      <li>
        <details open={plan.changes.length === 1}>
          <summary>{capital(change.action)} <code>{change.id}</code></summary>
          <div class="stack">
            {#if change.backup}<p class="dim small grow">A copy is kept at {change.backup}.</p>{/if}
            <Diff text={change.diff} />
          </div>
        </details>
      </li>
    {/each}
  </ul>
{:else if !plan.problems?.length}
  <Empty>Nothing needs to change.</Empty>
{/if}
{#each plan.notes as note, i (i)}<Notice tone="info" text={note} />{/each}

<style>
  summary {
    color: inherit;
    overflow-wrap: anywhere;
  }
  div {
    gap: 6px;
    margin-top: 8px;
  }
</style>
