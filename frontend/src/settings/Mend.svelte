<!-- @component A button that gets an agent's hook running again. It shows its changes first. -->
<script lang="ts">
  import { api } from '../lib/api';
  import { app } from '../lib/app.svelte';
  import type { SetupPlan } from '../lib/bindings';
  import { toast } from '../lib/toast.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Notice from '../ui/Notice.svelte';
  import PlanView from '../wizard/PlanView.svelte';

  interface Props {
    agent: { id: string; name: string };
    /** What is wrong. */
    why: string;
    onmended?: () => void;
  }
  const { agent, why, onmended }: Props = $props();
  let plan = $state.raw<SetupPlan>();
  const canMend = $derived(!!plan?.changes?.length);

  const propose = async () => (plan = await api.PlanMend(agent.id));

  $effect(() => {
    if (app.wantsMended !== agent.id) return;
    app.wantsMended = '';
    void toast.report(propose());
  });

  async function submit() {
    if (!canMend) return api.Refresh().then(onmended);
    await api.ApplyPlan();
    toast.say(`Changed. Start ${agent.name} anew.`);
    onmended?.();
  }
</script>

<button onclick={() => toast.report(propose())}>Mend</button>

{#if plan}
  <Dialog
    title="Mend the hook for {agent.name}"
    action={canMend ? 'Mend' : 'Check again'}
    {submit}
    onclose={() => (plan = undefined)}
  >
    <Notice tone="warning" text={why} />
    {#if canMend || plan.problems?.length}
      <PlanView {plan} />
    {:else}
      <p>This is not in your own settings, so Sayso leaves it to you or to your administrator.</p>
    {/if}
  </Dialog>
{/if}
