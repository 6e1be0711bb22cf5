<!-- @component One call of a group: all that would run, and what it would cost. -->
<script lang="ts">
  import { CornerDownRight } from '@lucide/svelte';
  import type { InboxCard } from '../lib/bindings';
  import { capital } from '../lib/words';
  import Diff from '../ui/Diff.svelte';
  import Highlighted from '../ui/Highlighted.svelte';
  import Notice from '../ui/Notice.svelte';

  const { card, caption }: { card: InboxCard; caption?: string } = $props();
</script>

<li class="stack">
  {#if caption}<p class="small dim">{caption}</p>{/if}
  <pre class="text"><Highlighted segments={card.segments} /></pre>
  {#if card.detail}<pre class="text"><bdo dir="ltr">{card.detail}</bdo></pre>{/if}
  {#if card.diff}<Diff text={card.diff} />{/if}
  <Notice tone="warning" text={card.cut ? 'This call is too long to show whole.' : ''} />
  {#each card.consequences as consequence, i (i)}
    <p class="row consequence">
      <CornerDownRight size={15} /><span class="grow">{capital(consequence)}</span>
    </p>
  {/each}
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
