<!-- @component What a change would have made of the calls in the history. -->
<script lang="ts">
  import { ArrowRight } from '@lucide/svelte';
  import type { ManageImpact } from '../lib/bindings';
  import { capital, count } from '../lib/words';
  import Verdict from '../ui/Verdict.svelte';

  const { impact, error = '' }: { impact: ManageImpact | undefined; error?: string } = $props();
</script>

<div class="stack" role="group" aria-label="In your history">
  <p class="dim">{impact?.summary ?? (capital(error) || 'Trying it on your history…')}</p>
  {#each impact?.shifts as { before, after, calls, examples } (`${before} ${after}`)}
    <div class="row">
      <Verdict decision={before} />
      <ArrowRight size={13} aria-label="becomes" />
      <Verdict decision={after} />
      <span class="small numbers">{count(calls, 'call')}{calls > 1 ? ', such as' : ':'}</span>
      <bdo dir="ltr" class="mono grow clip" title={examples?.join('\n')}>{examples?.[0]}</bdo>
    </div>
  {/each}
</div>

<style>
  .stack {
    gap: 6px;
  }
</style>
