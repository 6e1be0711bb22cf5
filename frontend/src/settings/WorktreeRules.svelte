<!-- @component The rules and checks of one worktree, with what waits for trust and what is new among it. -->
<script lang="ts">
  import type { TeamReview } from '../lib/bindings';
  import RuleText from '../permissions/RuleText.svelte';
  import Verdict from '../ui/Verdict.svelte';

  const { review, isLinked, trust }: { review: TeamReview; isLinked: boolean; trust: () => void } = $props();
</script>

<div class="stack" role="group" aria-label={review.id}>
  {#if isLinked}
    <p class="dim">The worktree <code class="grow">{review.id}</code> has its own version:</p>
  {/if}
  <ul class="panel rows">
    {#each review.entries as entry, i (i)}
      <li class="row">
        {#if entry.rule}
          <Verdict decision={entry.rule.decision} />
          <RuleText rule={entry.rule} />
        {:else}
          <Verdict decision="allow" label="Check" />
          <pre class="grow"><bdo dir="ltr">{entry.check}</bdo></pre>
        {/if}
        {#if entry.new}
          <Verdict decision="ask" label="new" />
        {:else if entry.waits}
          <span class="tag">waits for trust</span>
        {/if}
      </li>
    {:else}
      <li class="dim">No rules and no checks.</li>
    {/each}
    {#if review.untrusted?.length}
      {const news = $derived(review.entries?.filter((entry) => entry.new).length)}
      <li class="row wrap">
        <p class="dim grow">
          {news
            ? `${news} of these ${news === 1 ? 'is' : 'are'} new since you last trusted this repository.`
            : ''}
        </p>
        <button class="primary" onclick={trust}>Trust these allows and checks</button>
      </li>
    {/if}
  </ul>
</div>

<style>
  div {
    gap: 6px;
  }
  li .dim {
    flex-basis: 160px;
  }
</style>
