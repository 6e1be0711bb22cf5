<!-- @component Sends a harmless ask through the real hook, and shows it as the inbox would. -->
<script lang="ts">
  import { api } from '../lib/api';
  import { app } from '../lib/app.svelte';
  import { Query } from '../lib/query.svelte';
  import Card from '../inbox/Card.svelte';
  import Empty from '../ui/Empty.svelte';
  import Notice from '../ui/Notice.svelte';

  const { retry }: { retry: () => void } = $props();

  /** The session that the doctor gives its ask. A real ask must never stand where the page says that nothing runs. */
  const testSession = 'sayso-test';
  const reply = new Query(api.TestAsk);
  const group = $derived(
    app.groups.find(({ asks }) => asks?.every(({ session }) => session === testSession)),
  );

  $effect(() => () => void api.StopWork());
</script>

{#if reply.error}
  <Notice text={reply.error}><button onclick={retry}>Try again</button></Notice>
{:else if reply.value === 'allow' || reply.value === 'deny'}
  <Notice
    tone="info"
    text="It works: each agent’s settings run the hook, and the hook replied “{reply.value}”. Start your agents anew, and their asks arrive here, in the tray and as notifications."
  />
{:else if reply.value}
  <Notice text="The hook ran, but its ask did not reach this inbox.">
    <button onclick={retry}>Try again</button>
  </Notice>
{:else if group}
  {#key group.key}<Card {group} position={1} total={1} move={() => {}} />{/key}
{:else}
  <Empty>Waiting for the hook…</Empty>
{/if}
