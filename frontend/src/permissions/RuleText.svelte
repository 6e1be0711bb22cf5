<!-- @component What a rule matches, in words, with its reason and bounds below. -->
<script lang="ts">
  import { app } from '../lib/app.svelte';
  import type { PolicyRule } from '../lib/bindings';
  import { until } from '../lib/time';
  import { capital, placeOf, ruleKinds } from '../lib/words';
  import { exceptionText } from './exceptions';

  const { rule }: { rule: PolicyRule } = $props();

  const forms: Record<string, string> = { exact: '', prefix: ' starting with', glob: ' matching' };
  const subject = $derived(
    app.classAbout(rule.match_type) ?? ruleKinds[rule.kind] + (forms[rule.match_type] ?? ` ${rule.match_type}`),
  );
  const details = $derived(
    [
      rule.reason,
      rule.exclusions && `except ${rule.exclusions.join(', ')}`,
      ...(rule.exceptions ?? []).map((exception) => `except ${exceptionText(exception)}`),
      rule.repository && placeOf(rule.repository),
      rule.limits?.never && 'never saved',
      rule.limits?.scope && `saved for one ${rule.limits.scope} at most`,
      rule.limits?.minutes && `saved for ${rule.limits.minutes} min at most`,
      rule.expires && (Date.parse(rule.expires) > Date.now() ? `${until(rule.expires)} left` : 'expired'),
    ].filter(Boolean),
  );
</script>

<div class="grow">
  <p>
    {subject.startsWith('git') ? subject : capital(subject)}
    {#if rule.match}<code dir="ltr">{rule.match}</code>{/if}
  </p>
  {#if details.length}<p class="dim small">{capital(details.join(' · '))}</p>{/if}
</div>

<style>
  code {
    padding: 1px 5px;
    border-radius: 4px;
    background: var(--hover);
    font-size: 12px;
    white-space: pre-wrap;
  }
</style>
