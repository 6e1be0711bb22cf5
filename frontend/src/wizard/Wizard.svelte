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
  import TestAsk from './TestAsk.svelte';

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
      leave: async () => (plan = await api.PlanInstall(choices, preset)),
    },
    {
      title: 'Review the changes',
      about: 'Sayso adds its hook to these files and keeps everything else in them. Nothing has changed yet.',
      action: 'Install',
      leave: install,
    },
    {
      title: 'Try it',
      about: 'This ask comes through the real hook. It runs nothing, whatever you answer.',
      action: 'Finish',
      leave: close,
    },
  ] as const;

  const byAgent = (pick: (agent: SetupAgent) => boolean) =>
    Object.fromEntries((app.status.agents ?? []).map((agent) => [agent.id, pick(agent)]));

  let index = $state(0);
  let chosen = $state(byAgent((agent) => agent.detected));
  let endPrompts = $state(byAgent((agent) => agent.prompts_ended));
  let atLogin = $state(true);
  let plan = $state.raw<SetupPlan>();
  let heading: HTMLElement;

  const task = new Task();
  const presets = new Query(api.Presets);
  const replay = new Query(api.Replay);
  let preset = $derived(presets.value?.find(({ current }) => current)?.id ?? '');

  const step = $derived(steps[index] ?? steps[0]);
  const isLast = $derived(index === steps.length - 1);
  const choices = $derived(
    Object.keys(chosen)
      .filter((id) => chosen[id])
      .map((id) => ({ id, end_prompts: endPrompts[id] ?? false })),
  );

  async function install() {
    await api.ApplyPlan();
    await api.SetPreset(preset);
    await toast.report(api.StartAtLogin(atLogin));
  }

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
    <PickPreset presets={presets.value ?? []} {replay} bind:picked={preset} />
  {:else if isLast}
    <TestAsk />
  {:else if plan}
    <PlanView {plan} />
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
