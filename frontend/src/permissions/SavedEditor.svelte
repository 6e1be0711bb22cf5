<script lang="ts">
  import { untrack } from 'svelte';
  import { api } from '../lib/api';
  import type { Lifetime, ManageSaved } from '../lib/bindings';
  import { capital } from '../lib/words';
  import Dialog from '../ui/Dialog.svelte';
  import Lasting from '../ui/Lasting.svelte';

  const { saved: original, onclose }: { saved: ManageSaved; onclose: () => void } = $props();

  const saved = untrack(() => original);
  // No limit binds a deny. Only an answer knows its session, so an edit cannot move to one.
  const offer =
    saved.decision !== 'allow'
      ? { scopes: saved.scopes, lifetimes: ['time', 'forever'] as Lifetime[] }
      : saved.offer;
  const lifetimes = (offer.lifetimes ?? []).filter(
    (life) => life !== 'once' && (life !== 'session' || saved.session),
  );

  let scope = $state(saved.scope.name);
  let lifetime = $state(saved.lifetime);
  let minutes = $state(
    saved.lifetime === 'time' ? Math.ceil((Date.parse(saved.expires ?? '') - Date.now()) / 60_000) : 15,
  );
  let everywhere = $state(!saved.repository);

  const submit = () =>
    api.EditSaved(saved.id, { scope, lifetime, seconds: lifetime === 'time' ? minutes * 60 : 0, everywhere });
</script>

<Dialog title={capital(`${saved.decision} ${saved.scope.label}`)} action="Save" {submit} {onclose}>
  <Lasting
    scopes={offer.scopes ?? []}
    {lifetimes}
    maxMinutes={saved.offer.max_minutes}
    placeIsFixed={!saved.repository}
    bind:scope
    bind:lifetime
    bind:minutes
    bind:everywhere
  />
</Dialog>
