<!-- @component The calls that were lately refused, each with its ways forward. -->
<script lang="ts">
  import { api } from '../lib/api';
  import { app } from '../lib/app.svelte';
  import type { InboxDeny, ManageUnblock } from '../lib/bindings';
  import { since } from '../lib/time';
  import { toast } from '../lib/toast.svelte';
  import { capital, folderName } from '../lib/words';
  import Dialog from '../ui/Dialog.svelte';
  import Section from '../ui/Section.svelte';

  const ways: Record<string, string> = {
    once: 'Allow once',
    ask: 'Ask me instead',
    exception: 'Add an exception',
    judge: 'Judge forced git',
  };
  const waysFrom = (deny: InboxDeny) =>
    Object.entries(ways).filter(([id]) => id !== 'judge' || deny.forced_git);
  const denies = $derived(app.inbox.denies ?? []);
  let offer = $state.raw<{ deny: InboxDeny; way: ManageUnblock }>();

  async function propose(deny: InboxDeny, id: string) {
    const way = (await api.Unblocks(deny.id))?.find((way) => way.id === id);
    if (way?.withheld) toast.say(`${capital(way.withheld)}.`, true);
    else if (way) offer = { deny, way };
  }

  async function take(deny: InboxDeny, way: ManageUnblock) {
    await api.Unblock(deny.id, way.id);
    toast.say(`${way.id === 'once' ? 'Allowed once' : 'Changed'}. Tell the agent to try again.`);
  }
</script>

{#if denies.length}
  <Section title="Recently denied">
    <ul class="panel rows">
      {#each denies as deny (deny.id)}
        <li class="row wrap">
          <div class="grow what">
            <p class="mono clip"><bdo dir="ltr">{deny.text}</bdo></p>
            <p class="dim small">{capital(deny.reason)}</p>
            <p class="dim small">
              {app.agentTitle(deny.agent)} · {folderName(deny.repository)} · {since(deny.time)} ago
              {deny.count > 1 ? `· ${deny.count} times` : ''}
            </p>
          </div>
          {#if deny.changed}
            <span class="tag">{deny.changed}</span>
          {:else}
            <div class="small">
              {#each waysFrom(deny) as [id, title] (id)}
                <button class="quiet" onclick={() => toast.report(propose(deny, id))}>{title}</button>
              {/each}
            </div>
          {/if}
        </li>
      {/each}
    </ul>
  </Section>
{/if}

{#if offer}
  {const { deny, way } = $derived(offer)}
  <Dialog
    title={ways[way.id] ?? ''}
    action={way.id === 'once' ? 'Allow once' : 'Change'}
    submit={() => take(deny, way)}
    onclose={() => (offer = undefined)}
  >
    <pre><bdo dir="ltr">{deny.text}</bdo></pre>
    {#each way.changes as change, i (i)}<p class="grow">{change}</p>{/each}
  </Dialog>
{/if}

<style>
  ul {
    background: none;
  }
  li button {
    color: var(--accent-text);
  }
  li > .small {
    margin-left: -9px;
  }
  .what {
    flex-basis: 100%;
  }
</style>
