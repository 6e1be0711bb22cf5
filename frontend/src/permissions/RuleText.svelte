<!-- @component What a rule matches, in words, with its reason and bounds below. -->
<script lang="ts">
  import type { ManageRule } from '../lib/bindings';
  import { until } from '../lib/time';
  import { capital, placeOf } from '../lib/words';
  import { exceptionText } from './exceptions';

  const { rule }: { rule: ManageRule } = $props();

  const details = $derived(
    [
      rule.reason,
      rule.exclusions && `except ${rule.exclusions.join(', ')}`,
      ...(rule.exceptions ?? []).map((exception) => `except ${exceptionText(exception)}`),
      rule.repository && placeOf(rule.repository),
      rule.limits?.never && 'never saved',
      rule.limits?.scope &&
        `saved for ${rule.limits.scope === 'exact' ? 'the exact call' : `one ${rule.limits.scope}`} at most`,
      rule.limits?.minutes && `saved for ${rule.limits.minutes} min at most`,
      rule.expires && (Date.parse(rule.expires) > Date.now() ? `${until(rule.expires)} left` : 'expired'),
    ].filter(Boolean),
  );
</script>

<div class="grow">
  <p>
    {capital(rule.title.words)}
    {#if rule.title.code}<code dir="ltr">{rule.title.code}</code>{/if}
  </p>
  {#if details.length}<p class="dim small">{capital(details.join(' · '))}</p>{/if}
  {#if rule.warning}<p class="small warning">{rule.warning}</p>{/if}
</div>

<style>
  code {
    padding: 1px 5px;
    border-radius: 4px;
    background: var(--hover);
    font-size: 12px;
    white-space: pre-wrap;
  }
  .warning {
    color: var(--ask);
  }
</style>
