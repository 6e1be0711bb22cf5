<script lang="ts">
  import { api } from '../lib/api';
  import { Query } from '../lib/query.svelte';
  import Empty from '../ui/Empty.svelte';
  import Notice from '../ui/Notice.svelte';
  import Page from '../ui/Page.svelte';
  import Session from './Session.svelte';
  import TooLarge from './TooLarge.svelte';

  const lookEvery = 2000;
  const pageSize = 20;

  const sessions = new Query(api.Sessions);
  let shown = $state(pageSize);
  /** The open session is undefined until the list has come, and empty once the person has closed it. */
  let openSession = $state<string>();
  /** The turn or call whose changes are open. */
  let open = $state('');

  $effect(() => {
    openSession ??= sessions.value?.sessions?.find(({ agent }) => agent)?.id;
  });

  // New turns come in by themselves, but do not move what the person is reading.
  $effect(() => {
    let seen = api.SessionActivity();
    const timer = setInterval(async () => {
      if (document.hidden || open) return;
      const before = seen;
      seen = api.SessionActivity();
      if ((await before) !== (await seen)) await sessions.reload();
    }, lookEvery);
    return () => clearInterval(timer);
  });

  function toggle(id: string) {
    [openSession, open] = [openSession === id ? '' : id, ''];
  }
</script>

<Page title="Sessions">
  <div class="stack">
    <Notice text={sessions.error || sessions.value?.problem} />
    {#if sessions.value?.sessions?.length}
      <ul class="stack" aria-label="Sessions">
        {#each sessions.value.sessions.slice(0, shown) as session (session.id)}
          <Session
            {session}
            expanded={openSession === session.id}
            toggle={() => toggle(session.id)}
            bind:open
          />
        {/each}
      </ul>
      {#if sessions.value.sessions.length > shown}
        <div><button onclick={() => (shown += pageSize)}>Older sessions</button></div>
      {/if}
    {:else if sessions.value}
      <Empty>What your agents change is listed here, turn by turn, and can be taken back for 7 days.</Empty>
    {/if}
  </div>
  <TooLarge />
</Page>
