<script lang="ts">
  import { api } from '../lib/api';
  import { app } from '../lib/app.svelte';
  import type { DoctorAgentReport, SetupPlan } from '../lib/bindings';
  import { Query } from '../lib/query.svelte';
  import { since } from '../lib/time';
  import { toast } from '../lib/toast.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Empty from '../ui/Empty.svelte';
  import FolderForm from '../ui/FolderForm.svelte';
  import Notice from '../ui/Notice.svelte';
  import Page from '../ui/Page.svelte';
  import Section from '../ui/Section.svelte';
  import PlanView from '../wizard/PlanView.svelte';
  import Checks from './Checks.svelte';
  import Mend from './Mend.svelte';

  let project = $state('');
  const outages = $derived(JSON.stringify(app.status.outages));
  const report = new Query(() => {
    void outages;
    return api.Examine(project);
  });
  let proposal = $state.raw<{ title: string; action: string; plan: SetupPlan }>();

  function propose(action: string, agent: DoctorAgentReport, planning: Promise<SetupPlan>) {
    void toast.report(
      planning.then((plan) => (proposal = { title: `${action} the hook for ${agent.name}`, action, plan })),
    );
  }

  const install = (agent: DoctorAgentReport) =>
    propose('Install', agent, api.PlanInstall([{ id: agent.id, end_prompts: agent.prompts_ended }], ''));

  async function apply() {
    await api.ApplyPlan();
    void report.reload();
  }

  function examine(folder: string) {
    report.value = undefined;
    if (project === folder) void report.reload();
    project = folder;
  }

  function about({ version, installed, last_fired }: DoctorAgentReport): string {
    const fired = last_fired ? `Its hook last fired ${since(last_fired)} ago` : 'Its hook has not fired yet';
    return [version, installed ? fired : 'Not set up'].filter(Boolean).join(' · ');
  }
</script>

<Page title="Agents">
  {#snippet tools()}
    <button onclick={() => (app.screen = 'wizard')}>Set up agents</button>
  {/snippet}
  <FolderForm
    label="Project"
    placeholder="A project whose own settings should count"
    action="Check again"
    onpick={examine}
  />
  <Notice text={report.error} />
  {#if report.value}
    {#each report.value.agents as agent (agent.id)}
      <Section title={agent.name} about={about(agent)}>
        {#snippet tools()}
          {const fault = $derived(agent.checks?.find(({ status }) => status === 'problem'))}
          {#if agent.installed || app.status.outages?.some(({ id }) => id === agent.id)}
            <button class="quiet" onclick={() => propose('Remove', agent, api.PlanUninstall(agent.id))}>
              Remove the hook
            </button>
          {/if}
          {#if fault}
            <Mend {agent} why={fault.text} onmended={report.reload} />
          {:else if !agent.installed}
            <button class="primary" onclick={() => install(agent)}>Install the hook</button>
          {/if}
        {/snippet}
        <Checks checks={agent.checks} />
      </Section>
    {:else}
      <Empty>No coding agent was found on this machine.</Empty>
    {/each}
    <Section title="Sayso"><Checks checks={report.value.checks} /></Section>
  {:else if !report.error}
    <Empty>Running each agent’s hook…</Empty>
  {/if}
</Page>

{#if proposal}
  <Dialog
    title={proposal.title}
    action={proposal.action}
    submit={apply}
    onclose={() => (proposal = undefined)}
  >
    <PlanView plan={proposal.plan} />
  </Dialog>
{/if}
