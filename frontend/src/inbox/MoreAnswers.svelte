<!-- @component The answers that are one step further: for a session or a time, at another scope, and always deny. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { api } from '../lib/api';
  import type { InboxGroup, Lifetime } from '../lib/bindings';
  import { heading, folderName } from '../lib/words';
  import Dialog from '../ui/Dialog.svelte';
  import Field from '../ui/Field.svelte';
  import Lasting from '../ui/Lasting.svelte';
  import Notice from '../ui/Notice.svelte';
  import { reply } from './reply.svelte';

  const { group, onclose }: { group: InboxGroup; onclose: () => void } = $props();

  const { offer } = untrack(() => group);
  const scopes = offer.scopes ?? [];
  const lifetimes = offer.lifetimes ?? [];

  let decision = $state<'allow' | 'deny'>('allow');
  let lifetime = $state<Lifetime>(lifetimes[1] ?? 'once');
  let scope = $state(offer.start);
  let minutes = $state(Math.min(30, offer.max_minutes ?? Infinity));
  let everywhere = $state(false);

  const denies = $derived(decision === 'deny');
  const covers = $derived(scopes.find(({ name }) => name === scope)?.label ?? offer.deny.label);
  /** An approval for the session is saved for one alone, so a group with several says which. */
  const sessions = $derived(new Set(group.asks?.map((ask) => ask.session)).size);
  const saves = $derived.by(() => {
    const life = {
      once: '',
      session: sessions > 1 ? 'for the session of the first call. The others run once' : 'for this session',
      time: `for ${minutes} min`,
      forever: 'until revoked',
    }[lifetime];
    const place = everywhere ? 'every repository' : folderName(group.repository);
    return life ? `Saves: ${decision} ${covers}, in ${place}, ${life}.` : 'Nothing is saved.';
  });

  async function submit() {
    const seconds = lifetime === 'time' ? minutes * 60 : 0;
    await api.Answer({
      ids: [group.id],
      decision,
      lifetime,
      seconds,
      scope,
      everywhere,
      reason: denies ? reply.text : '',
    });
    reply.clear();
  }
</script>

<Dialog title={heading(group.title)} action={denies ? 'Always deny' : 'Allow'} {submit} {onclose}>
  <fieldset class="row choices" aria-label="Answer">
    <label class="row">
      <input
        type="radio"
        name="answer"
        value="allow"
        bind:group={decision}
        onchange={() => (lifetime = lifetimes[1] ?? 'once')}
      />
      Allow
    </label>
    {#if offer.can_save_deny}
      <label class="row">
        <input
          type="radio"
          name="answer"
          value="deny"
          bind:group={decision}
          onchange={() => (lifetime = 'forever')}
        />
        Always deny
      </label>
    {/if}
  </fieldset>
  <Lasting
    {scopes}
    lifetimes={denies ? ['forever'] : lifetimes}
    maxMinutes={offer.max_minutes}
    bind:scope
    bind:lifetime
    bind:minutes
    bind:everywhere
  />
  {#if denies}
    <Field label="Words for the agent">
      <input bind:value={() => reply.text, (text) => reply.edit(text, group)} />
    </Field>
  {:else}
    {#each offer.withheld as why, i (i)}<p class="small dim">{why}</p>{/each}
  {/if}
  <Notice tone="info" text={saves} />
</Dialog>

<style>
  .choices {
    gap: 20px;
  }
</style>
