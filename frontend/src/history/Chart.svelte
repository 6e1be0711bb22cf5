<script lang="ts">
  import type { HistoryPeriod } from '../lib/bindings';
  import { clock, day } from '../lib/time';
  import { number } from '../lib/words';

  const { periods, hourly }: { periods: HistoryPeriod[]; hourly: boolean } = $props();

  const series = ['allowed', 'asked', 'denied'] as const;
  const totalOf = (name: (typeof series)[number]) => periods.reduce((sum, period) => sum + period[name], 0);
  const highest = $derived(
    Math.max(1, ...periods.map((period) => period.allowed + period.asked + period.denied)),
  );
  const label = (period?: HistoryPeriod) => period && (hourly ? clock : day)(period.start);
  const describe = (period: HistoryPeriod) =>
    `${label(period)}: ${series.map((name) => `${number(period[name])} ${name}`).join(', ')}`;
</script>

<section class="panel padded stack" aria-label="Calls over time">
  <ul class="row totals">
    {#each series as name (name)}
      <li>
        <strong class="numbers">{number(totalOf(name))}</strong>
        <span class="row small dim"><i class={name}></i>{name}</span>
      </li>
    {/each}
  </ul>
  <div class="bars">
    {#each periods as period (period.start)}
      <div class="bar" role="img" aria-label={describe(period)} title={describe(period)}>
        {#each series as name (name)}
          {#if period[name]}<div class={name} style:height="{(100 * period[name]) / highest}%"></div>{/if}
        {/each}
      </div>
    {/each}
  </div>
  <p class="row small dim axis"><span>{label(periods[0])}</span><span>{label(periods.at(-1))}</span></p>
</section>

<style>
  section {
    flex: 2 1 320px;
  }
  .totals {
    gap: 28px;
  }
  strong {
    font-size: 19px;
    font-weight: 600;
    line-height: 1.2;
  }
  .totals .row {
    gap: 5px;
  }
  i {
    width: 8px;
    height: 8px;
    border-radius: 2px;
  }
  .bars {
    display: flex;
    height: 96px;
    border-bottom: 1px solid var(--line);
  }
  .bar {
    display: flex;
    flex: 1;
    flex-direction: column-reverse;
    align-items: center;
    gap: 1px;
  }
  .bar div {
    width: min(72%, 40px);
    /* One deny among thousands of calls still shows. */
    min-height: 2px;
    border-radius: 2px;
  }
  .allowed {
    background: var(--chart-allow);
  }
  .asked {
    background: var(--chart-ask);
  }
  .denied {
    background: var(--chart-deny);
  }
  .axis {
    justify-content: space-between;
    margin: -8px 0 -4px;
  }
</style>
