<script lang="ts">
  import { tick } from 'svelte';
  import { api } from '../lib/api';
  import { app } from '../lib/app.svelte';
  import type { SetupAgent, SetupPlan } from '../lib/bindings';
  import { Query, Task } from '../lib/query.svelte';
  import { toast } from '../lib/toast.svelte';
  import Logo from '../ui/Logo.svelte';
  import Notice from '../ui/Notice.svelte';
  import PickAgents from './PickAgents.svelte';
  import PickPreset from './PickPreset.svelte';
  import PlanView from './PlanView.svelte';
  import Verify from './Verify.svelte';

  const steps = [
    {
      title: 'Welcome to Sayso',
      about:
        'Routine work runs, destructive work is refused, and the few calls in between wait for you in one inbox. Which agents should it answer for?',
      action: 'Continue',
      leave: () => {},
    },
    {
      title: 'How much should ask?',
      about:
        'Every preset refuses destructive work and asks before anything is lost. You can edit each rule later.',
      action: 'Continue',
      leave: makePlan,
    },
    {
      title: 'Review the changes',
      about: 'Sayso adds its hook to these files and keeps everything else in them. Nothing has changed yet.',
      action: 'Install',
      leave: install,
    },
    {
      title: 'Try it',
      about:
        'Sayso checks the agents’ settings, then sends an ask through the real hook. It runs and saves nothing, whatever you answer.',
      action: 'Finish',
      leave: close,
    },
  ] as const;

  const byAgent = (pick: (agent: SetupAgent) => boolean) =>
    Object.fromEntries((app.status.agents ?? []).map((agent) => [agent.id, pick(agent)]));

  // A second run starts from what the person chose in the first.
  const isSetUp = (agent: SetupAgent) =>
    agent.installed || agent.managed || !!app.status.outages?.some(({ id }) => id === agent.id);
  const isFirstRun = !app.status.agents?.some(isSetUp);

  let index = $state(0);
  let attempt = $state(0);
  let chosen = $state(byAgent(isFirstRun ? (agent) => agent.detected : isSetUp));
  let endPrompts = $state(byAgent((agent) => agent.prompts_ended));
  let plan = $state.raw<SetupPlan>();
  let heading: HTMLElement;

  const task = new Task();
  const presets = new Query(api.Presets);
  const replay = new Query(api.Replay);
  const startsAtLogin = new Query(api.StartsAtLogin);
  const currentPreset = $derived(presets.value?.find(({ current }) => current)?.id ?? '');
  let preset = $derived(currentPreset);
  const forcedGit = new Query(api.ForcedGit);
  const currentForcedGit = $derived(forcedGit.value?.setting ?? '');
  let forcedGitSetting = $derived(currentForcedGit);
  let atLogin = $derived(isFirstRun || !!startsAtLogin.value);

  const step = $derived(steps[index] ?? steps[0]);
  const isLast = $derived(index === steps.length - 1);
  const choices = $derived(
    Object.keys(chosen)
      .filter((id) => chosen[id])
      .map((id) => ({ id, end_prompts: endPrompts[id] ?? false })),
  );

  async function makePlan() {
    plan = await api.PlanInstall(choices, preset);
  }

  async function install() {
    try {
      await api.ApplyPlan();
    } catch (error) {
      // The files are no longer as the plan found them.
      await makePlan();
      throw error;
    }
    if (preset !== currentPreset) await api.SetPreset(preset).then(presets.reload);
    if (forcedGitSetting !== currentForcedGit)
      await api.SetForcedGit(forcedGitSetting).then(forcedGit.reload);
    await toast.report(api.StartAtLogin(atLogin));
  }

  /** Installs what could not be installed before, after a review, or else checks anew. */
  const retry = () =>
    task.run(async () => {
      await makePlan();
      if (plan?.changes?.length) await go(index - 1);
      else attempt++;
    });

  async function close() {
    app.screen = 'inbox';
    await api.StopWork();
    await toast.report(api.CloseWizard());
  }

  async function go(to: number) {
    [index, task.error] = [to, ''];
    await tick();
    window.scrollTo(0, 0);
    heading.focus();
  }

  const next = () =>
    task.run(async () => {
      await step.leave();
      if (!isLast) await go(index + 1);
    });
</script>

<main class="stack">
  <div class="row">
    <Logo size={28} />
    <span class="grow"></span>
    <span class="dim small">Step {index + 1} of {steps.length}</span>
  </div>
  <div>
    <h1 tabindex="-1" bind:this={heading}>{step.title}</h1>
    <p class="dim about">{step.about}</p>
  </div>
  {#if index === 0}
    <PickAgents bind:chosen bind:endPrompts />
  {:else if index === 1}
    <Notice text={presets.error} />
    <PickPreset
      presets={presets.value ?? []}
      {replay}
      forcedGit={forcedGit.value}
      bind:picked={preset}
      bind:forcedGitSetting
    />
  {:else if isLast}
    {#key attempt}<Verify agents={choices.map(({ id }) => id)} {retry} />{/key}
  {:else if plan}
    <PlanView {plan} />
    {#if plan.problems?.length}<div><button onclick={() => task.run(makePlan)}>Try again</button></div>{/if}
    <label class="row">
      <input type="checkbox" bind:checked={atLogin} />Start Sayso in the tray when I log in
    </label>
  {/if}
  <div class="stack foot">
    <Notice text={task.error} />
    <div class="row">
      {#if !isLast}<button class="quiet" onclick={close}>Set up later</button>{/if}
      <span class="grow"></span>
      {#if index > 0 && !isLast}<button onclick={() => go(index - 1)}>Back</button>{/if}
      <button class={{ primary: !isLast || !app.waiting }} disabled={!choices.length} onclick={next}>
        {step.action}
      </button>
    </div>
  </div>
</main>

<style>
  main {
    gap: 16px;
    max-width: 800px;
    min-height: 100vh;
    margin: 0 auto;
    padding: 32px 24px 0;
  }
  h1 {
    font-size: 24px;
  }
  .about {
    max-width: 600px;
    margin: 2px 0 4px;
    font-size: 14px;
  }
  .foot {
    position: sticky;
    bottom: 0;
    margin: auto -4px 0;
    padding: 14px 4px 18px;
    border-top: 1px solid var(--line);
    background: var(--page);
  }
</style>
