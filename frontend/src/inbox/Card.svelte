<!-- @component A group of asks: who wants what, and what would be lost. -->
<script lang="ts">
  import { ChevronLeft, ChevronRight, FolderGit2, GitBranch } from '@lucide/svelte';
  import { app } from '../lib/app.svelte';
  import type { InboxCard, InboxGroup } from '../lib/bindings';
  import { since, until } from '../lib/time';
  import { capital, heading, folderName } from '../lib/words';
  import Notice from '../ui/Notice.svelte';
  import Answers from './Answers.svelte';
  import Call from './Call.svelte';

  interface Props {
    group: InboxGroup;
    position: number;
    total: number;
    move: (by: number) => void;
  }
  const { group, position, total, move }: Props = $props();
  let body = $state<HTMLElement>();

  const distinct = (texts: string[]) => [...new Set(texts)].filter(Boolean);
  const asks = $derived(group.asks ?? []);
  const agents = $derived(distinct(asks.map(agentOf)));
  const branches = $derived(distinct(asks.map((ask) => ask.branch)));
  const worktrees = $derived([...new Set(asks.map((ask) => ask.worktree))]);
  const worktree = $derived(worktrees.length === 1 ? worktrees[0] : undefined);
  const firstInTmux = $derived(asks.find((ask) => ask.pane));
  const reasons = $derived(
    distinct(asks.flatMap((ask) => (ask.needs?.length ? ask.needs.map((need) => need.reason) : ask.reason))),
  );
  const supervisedUntil = $derived(group.supervised ? asks[0]?.supervised_until : undefined);

  /** One answer covers every call, so each is shown. Those that read the same are shown once. */
  const calls = $derived.by(() => {
    const alike: Record<string, { card: InboxCard; times: number }> = {};
    for (const card of asks) {
      const { text, detail, diff, consequences, notes, pushed, dropped, discarded } = card;
      const origin = [agentOf(card), card.subagent, card.dir, card.place, card.task, card.pane?.id];
      const key = JSON.stringify([
        origin,
        text,
        detail,
        diff,
        consequences,
        notes,
        pushed,
        dropped,
        discarded,
      ]);
      (alike[key] ??= { card, times: 0 }).times++;
    }
    return Object.values(alike);
  });

  function agentOf(card: InboxCard): string {
    return app.agentTitle(card.agent) + (card.profile ? ` as ${card.profile}` : '');
  }

  /** What sets a call apart from the card's heading. */
  function captionOf(card: InboxCard, times: number): string {
    return distinct([
      agents.length > 1 ? agentOf(card) : '',
      card.subagent ? `Subagent ${card.subagent}` : '',
      card.place === group.place ? '' : card.place,
      card.dir === (card.worktree ?? group.repository) ? '' : `in ${card.dir}`,
      times > 1 ? `${times} times` : '',
    ]).join(' · ');
  }
</script>

<article class="panel" aria-labelledby="ask-title">
  <div class="stack body" bind:this={body}>
    <div class="row top">
      <div class="row wrap grow who">
        <strong>{agents.join(', ')}</strong>
        <span class="row dim" title={worktree ?? group.repository}>
          <FolderGit2 size={14} />{folderName(group.repository)}{worktree ? `/${folderName(worktree)}` : ''}
        </span>
        {#if branches.length === 1}<span class="row dim"><GitBranch size={14} />{branches[0]}</span>{/if}
        {#if asks[0]}<span class="dim numbers">waiting {since(asks[0].since)}</span>{/if}
      </div>
      {#if total > 1}
        <button
          class="quiet"
          data-repeats
          aria-label="Previous"
          title="Previous (←)"
          onclick={() => move(-1)}
        >
          <ChevronLeft size={15} />
        </button>
        <span class="dim numbers">{position}/{total}</span>
        <button class="quiet" data-repeats aria-label="Next" title="Next (→)" onclick={() => move(1)}>
          <ChevronRight size={15} />
        </button>
      {/if}
    </div>
    <div>
      <h2 id="ask-title">
        {heading(group.title)}
        {#if asks.length > 1}<span class="tag">{asks.length} calls</span>{/if}
      </h2>
      {#each reasons as reason (reason)}<p class="dim grow">{capital(reason)}</p>{/each}
    </div>
    <ul class="stack">
      {#each calls as { card, times } (card.id)}<Call
          {card}
          caption={captionOf(card, times)}
          hasKey={card === firstInTmux}
        />{/each}
    </ul>
    {#if supervisedUntil}
      <Notice
        tone="info"
        text="Its supervisor has {until(supervisedUntil)} left to answer. You can answer now."
      />
    {/if}
  </div>
  <Answers {group} {body} />
</article>

<style>
  article {
    /* A wide blur is slow to draw without the GPU. */
    box-shadow: 0 1px 2px rgb(20 20 40 / 8%);
  }
  .body {
    padding: 14px 20px 20px;
  }
  .top {
    gap: 2px;
    min-height: 28px;
    margin-right: -8px;
  }
  .who {
    gap: 2px 14px;
  }
  .who .row {
    gap: 5px;
  }
  strong {
    font-weight: 600;
  }
  h2 {
    font-size: 19px;
    line-height: 1.35;
    letter-spacing: -0.012em;
    overflow-wrap: anywhere;
  }
  h2 .tag {
    letter-spacing: 0;
    vertical-align: 3px;
  }
</style>
