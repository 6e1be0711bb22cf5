<!-- @component The rules and checks of one worktree, with what waits for trust and what is new among it. -->
<script lang="ts">
  import { api } from '../lib/api';
  import type { ManageReview } from '../lib/bindings';
  import { Query } from '../lib/query.svelte';
  import EntryText from '../permissions/EntryText.svelte';
  import Impact from '../permissions/Impact.svelte';
  import Verdict from '../ui/Verdict.svelte';

  interface Props {
    dir: string;
    review: ManageReview;
    isLinked: boolean;
    trust: () => void;
  }
  const { dir, review, isLinked, trust }: Props = $props();
  // As text it changes only when the files do.
  const waiting = $derived(review.untrusted?.join(' '));
  const impact = new Query(async () => (waiting ? api.TrustImpact(dir, waiting.split(' ')) : undefined));
</script>

<div class="stack" role="group" aria-label={review.id}>
  {#if isLinked}
    <p class="dim">The worktree <code class="grow">{review.id}</code> has its own version:</p>
  {/if}
  <ul class="panel rows">
    {#each review.entries as entry, i (i)}
      <li class="row">
        <EntryText {entry} />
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
      <li><Impact impact={impact.value} error={impact.error} /></li>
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
