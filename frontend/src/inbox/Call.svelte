<!-- @component One call of a group: all that would run, and what it would cost. -->
<script lang="ts">
  import { CornerDownRight } from '@lucide/svelte';
  import type { InboxCard } from '../lib/bindings';
  import { capital } from '../lib/words';
  import Diff from '../ui/Diff.svelte';
  import Highlighted from '../ui/Highlighted.svelte';
  import Notice from '../ui/Notice.svelte';
  import Commits from './Commits.svelte';
  import Origin from './Origin.svelte';

  const { card, caption, hasKey }: { card: InboxCard; caption: string; hasKey: boolean } = $props();
</script>

<li class="stack">
  <Origin {card} {caption} {hasKey} />
  <pre class="text"><Highlighted segments={card.segments} /></pre>
  {#if card.detail}<pre class="text"><bdo dir="ltr">{card.detail}</bdo></pre>{/if}
  {#if card.diff}<Diff text={card.diff} />{/if}
  <Notice tone="warning" text={card.cut ? 'This call is too long to show whole.' : ''} />
  {#each card.consequences as consequence, i (i)}
    <p class="row consequence">
      <CornerDownRight size={15} /><span class="grow">{capital(consequence)}</span>
    </p>
  {/each}
  <Commits label="Commits that are pushed" commits={card.pushed} />
  {#if card.pushed && card.dropped}<p class="small dim">These commits would be lost:</p>{/if}
  <Commits label="Commits that would be lost" commits={card.dropped} />
  {#if card.discarded}
    <p class="small dim">These changes would be lost:</p>
    <Diff text={card.discarded} namesFile />
  {/if}
  {#each card.notes as note, i (i)}<Notice tone="info" text={note} />{/each}
</li>

<style>
  li {
    gap: 8px;
  }
  .text {
    padding: 12px 14px;
    border-radius: var(--radius);
    background: var(--sunken);
    font-size: 13px;
    line-height: 1.65;
  }
  .consequence {
    align-items: start;
    color: var(--ask);
    font-weight: 550;
  }
  .consequence :global(svg) {
    margin-top: 2px;
  }
</style>
