<!-- @component Examines the agents' real settings, and tries the inbox once each chosen agent's hook would run. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { api } from '../lib/api';
  import { Query } from '../lib/query.svelte';
  import Checks from '../settings/Checks.svelte';
  import Mend from '../settings/Mend.svelte';
  import Empty from '../ui/Empty.svelte';
  import Notice from '../ui/Notice.svelte';
  import Section from '../ui/Section.svelte';
  import TestAsk from './TestAsk.svelte';

  const { agents, retry }: { agents: string[]; retry: () => void } = $props();
  const findings = new Query(() => api.VerifySetup(untrack(() => agents)));
  const failing = $derived(findings.value?.filter((agent) => agent.status === 'problem') ?? []);
  const warned = $derived(findings.value?.filter((agent) => agent.status === 'warning') ?? []);
  const names = $derived(new Intl.ListFormat('en').format(failing.map((agent) => agent.name)));
</script>

{#if findings.error || failing.length}
  <Notice text={findings.error || `Sayso does not answer for ${names} yet.`}>
    <button onclick={retry}>Try again</button>
  </Notice>
{:else if findings.value}
  <TestAsk {retry} />
{:else}
  <Empty>Running each agent’s hook…</Empty>
{/if}
{#each [...failing, ...warned] as agent (agent.id)}
  {const fault = $derived(agent.checks?.find(({ status }) => status === 'problem'))}
  <Section title={agent.name}>
    {#snippet tools()}
      {#if fault}<Mend {agent} why={fault.text} onmended={retry} />{/if}
    {/snippet}
    <Checks checks={agent.checks?.filter(({ status }) => status !== 'ok') ?? []} />
  </Section>
{/each}
