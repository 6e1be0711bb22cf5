<!-- @component Who works where on what, and the timeline of their turns. -->
<script lang="ts">
  import { ChevronDown, ChevronRight } from '@lucide/svelte';
  import { app } from '../lib/app.svelte';
  import type { UndoSession } from '../lib/bindings';
  import { since } from '../lib/time';
  import { folderName } from '../lib/words';
  import Step from './Step.svelte';

  interface Props {
    session: UndoSession;
    expanded: boolean;
    toggle: () => void;
    open: string;
  }
  let { session, expanded, toggle, open = $bindable() }: Props = $props();

  const pageSize = 30;
  let shown = $state(pageSize);
  const Chevron = $derived(expanded ? ChevronDown : ChevronRight);
  const steps = $derived(
    (session.turns ?? []).flatMap((turn) => [
      ...(turn.id ? [{ step: turn, nested: false }] : []),
      ...(turn.calls ?? []).map((step) => ({ step, nested: !!turn.id })),
    ]),
  );
</script>

<li class="panel">
  <button class="head" aria-expanded={expanded} onclick={toggle}>
    <Chevron size={15} />
    <span class="grow">
      <span class="row who">
        <strong>{session.agent ? app.agentTitle(session.agent) : 'You, or another program'}</strong>
        <span class="dim clip" title={session.worktree}>in {folderName(session.worktree) || 'home'}</span>
        {#if session.branch}<span class="tag clip">{session.branch}</span>{/if}
      </span>
      {#if session.task && !expanded}<span class="task dim clip">{session.task}</span>{/if}
    </span>
    <span class="dim small numbers">{since(session.active)} ago</span>
  </button>
  {#if expanded}
    <ol aria-label="Timeline">
      {#each steps.slice(0, shown) as { step, nested } (step.id)}
        <Step
          {step}
          {nested}
          open={open === step.id}
          toggle={() => (open = open === step.id ? '' : step.id)}
        />
      {/each}
    </ol>
    {#if steps.length > shown}
      <div class="padded"><button onclick={() => (shown += 3 * pageSize)}>Earlier</button></div>
    {/if}
  {/if}
</li>

<style>
  li {
    overflow: hidden;
  }
  .head {
    width: 100%;
    gap: 10px;
    padding: 12px 14px;
    border: 0;
    border-radius: 0;
    font-weight: 400;
    text-align: left;
    outline-offset: -2px;
  }
  strong {
    font-weight: 600;
    white-space: nowrap;
  }
  .tag {
    flex: 0 1 auto;
  }
  .task {
    display: block;
  }
</style>
