<script lang="ts">
  import type { PolicySaved } from '../lib/bindings';
  import { until } from '../lib/time';
  import { heading, lifetimes, placeOf } from '../lib/words';
  import Verdict from '../ui/Verdict.svelte';

  const { saved }: { saved: PolicySaved } = $props();
  const details = $derived([
    lifetimes[saved.lifetime],
    saved.expires && `${until(saved.expires)} left`,
    placeOf(saved.repository),
    saved.reason,
  ]);
</script>

<Verdict decision={saved.decision} />
<div class="grow">
  <p>{heading(saved.scope.label)}</p>
  <p class="dim small">{details.filter(Boolean).join(' · ')}</p>
</div>
