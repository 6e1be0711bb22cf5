<script lang="ts">
  import { X } from '@lucide/svelte';
  import { api } from '../lib/api';
  import { app } from '../lib/app.svelte';
  import type { Decision, HistoryQuery } from '../lib/bindings';
  import { Query } from '../lib/query.svelte';
  import { entries, folderName } from '../lib/words';
  import Empty from '../ui/Empty.svelte';
  import Notice from '../ui/Notice.svelte';
  import Page from '../ui/Page.svelte';
  import Chart from './Chart.svelte';
  import { deciders, periods, startOf, type Period } from './filters';
  import Interruptions from './Interruptions.svelte';
  import Row from './Row.svelte';

  const pageSize = 50;
  const lookEvery = 2000;

  let period = $state<Period>('week');
  let decision = $state<Decision>();
  const filters = $state({ search: '', agent: '', by: '', repository: '', rule: '' });
  let ruleTitle = $state('');
  const query: HistoryQuery = $derived({ ...filters, decision, since: startOf(period) });

  /** Where each page after the first starts. A new query goes back to the first. */
  let pages: number[] = $derived((void query, []));
  /** The open row closes with its page, or it would hold back new calls unseen. */
  let open: string | undefined = $derived((void pages, undefined));

  // New calls come in by themselves, but not under an open row.
  let news = $state(0);
  $effect(() => {
    // A history that cannot be read says so where its rows would be.
    const last = () => api.LastRecord().catch(() => 0);
    let seen = last();
    const timer = setInterval(async () => {
      if (document.hidden || open) return;
      const before = seen;
      seen = last();
      if ((await before) !== (await seen)) news++;
    }, lookEvery);
    return () => clearInterval(timer);
  });

  const rows = new Query(() => (void news, api.Rows({ ...query, before: pages.at(-1), limit: pageSize })));
  const figures = new Query(() => (void news, api.Figures(query, periods[period].hours)));
  const repositories = new Query(api.RecentRepositories);
</script>

<Page title="History">
  {#snippet tools()}
    <select aria-label="Period" bind:value={period}>
      {#each entries(periods) as [value, { title }] (value)}<option {value}>{title}</option>{/each}
    </select>
  {/snippet}
  {#if figures.value}
    <div class="figures">
      <Chart periods={figures.value.periods ?? []} hourly={periods[period].hours < 24} />
      <Interruptions
        rules={figures.value.rules ?? []}
        pick={({ id, title }) => ([filters.rule, ruleTitle] = [id, title])}
      />
    </div>
  {/if}
  <div class="stack">
    <div class="row wrap filters">
      <input type="search" aria-label="Search the history" placeholder="Search" bind:value={filters.search} />
      <select aria-label="Decision" bind:value={decision}>
        <option value={undefined}>Any decision</option>
        <option value="allow">Allowed</option>
        <option value="ask">Asked</option>
        <option value="deny">Denied</option>
      </select>
      <select aria-label="Decided by" bind:value={filters.by}>
        <option value="">By anyone</option>
        {#each entries(deciders) as [value, title] (value)}<option {value}>{title}</option>{/each}
      </select>
      <select aria-label="Agent" bind:value={filters.agent}>
        <option value="">Any agent</option>
        {#each app.status.agents as agent (agent.id)}<option value={agent.id}>{agent.name}</option>{/each}
      </select>
      <select aria-label="Repository" bind:value={filters.repository}>
        <option value="">Anywhere</option>
        {#each repositories.value as path (path)}<option value={path}>{folderName(path)}</option>{/each}
      </select>
      {#if filters.rule}
        <button aria-label="Show all rules, not only {ruleTitle}" onclick={() => (filters.rule = '')}>
          {ruleTitle}<X size={13} />
        </button>
      {/if}
    </div>
    <Notice text={rows.error || figures.error} />
    {#if rows.value?.rows?.length}
      {const next = $derived(rows.value.next)}
      <ul class="panel" aria-label="Calls">
        {#each rows.value.rows as row (row.id)}
          <Row {row} open={open === row.id} toggle={() => (open = open === row.id ? undefined : row.id)} />
        {/each}
      </ul>
      <div class="row">
        {#if pages.length}<button onclick={() => (pages = pages.slice(0, -1))}>Newer</button>{/if}
        {#if next}<button onclick={() => (pages = [...pages, next])}>Older</button>{/if}
      </div>
    {:else if rows.value}
      <Empty>No call matches. Every decision is listed here as your agents work.</Empty>
    {/if}
  </div>
</Page>

<style>
  .figures {
    display: flex;
    flex-wrap: wrap;
    gap: 12px;
  }
  .filters input {
    flex: 3 1 140px;
  }
  .filters select {
    flex: 1 1 auto;
    max-width: 170px;
  }
  ul {
    overflow: hidden;
  }
</style>
