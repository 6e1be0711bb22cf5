<script lang="ts">
  import { ChevronsUpDown } from '@lucide/svelte';
  import { api } from './lib/api';
  import { app } from './lib/app.svelte';
  import type { Mode } from './lib/bindings';
  import { hasModifier } from './lib/keys';
  import { toast } from './lib/toast.svelte';
  import { entries, modes } from './lib/words';
  import Dialog from './ui/Dialog.svelte';

  const current = $derived(app.status.mode);
  /** The mode that is picked in the dialog, while it is open. */
  let picked = $state<Mode>();

  async function set(mode: Mode) {
    const notice = await api.SetMode(mode);
    toast.say(notice || `${modes[mode].title} mode. ${modes[mode].about}`);
  }

  // The key goes only between the modes that keep the guards, so that habit cannot drop them.
  function onkeydown(event: KeyboardEvent) {
    // WebKit on Linux gives Shift+Tab no key name.
    const isShiftTab = event.code === 'Tab' && event.shiftKey && !hasModifier(event);
    if (!isShiftTab || event.repeat || document.activeElement !== document.body) return;
    event.preventDefault();
    void toast.report(set(current === 'rules' ? 'auto' : 'rules'));
  }
</script>

<svelte:window {onkeydown} />

<button
  class={['mode', { unprotected: app.status.unprotected }]}
  title="Shift+Tab switches between Rules and Auto"
  aria-label="Mode: {modes[current].title}"
  onclick={() => (picked = current)}
>
  <span class="dot"></span>
  <span class="grow">{modes[current].title} <span class="wide dim">mode</span></span>
  <span class="wide dim"><ChevronsUpDown size={13} /></span>
</button>

{#if picked}
  <Dialog
    title="Mode for all agents"
    action="Switch"
    submit={() => set(picked ?? current)}
    onclose={() => (picked = undefined)}
  >
    {#each entries(modes) as [mode, { title, about }] (mode)}
      {const permitted = $derived(app.status.modes?.includes(mode))}
      <label class="row">
        <input type="radio" name="mode" value={mode} disabled={!permitted} bind:group={picked} />
        <span>
          {title}<br /><span class="dim">{permitted ? about : 'Your organization does not permit it.'}</span>
        </span>
      </label>
    {/each}
  </Dialog>
{/if}

<style>
  .mode {
    gap: 9px;
    margin-top: auto;
    padding: 0 10px 0 12px;
    border-color: var(--line);
    text-align: left;
  }
  .dot {
    flex: none;
    width: 8px;
    height: 8px;
    border-radius: 50%;
    background: var(--allow);
  }
  .unprotected .dot {
    background: var(--deny);
  }
  .wide {
    display: inline-flex;
  }
  label {
    align-items: start;
    gap: 10px;
  }
  input {
    margin-top: 3px;
  }
  @media (max-width: 760px) {
    .mode {
      flex-direction: column;
      gap: 2px;
      padding: 8px 0 3px;
      font-size: 11px;
    }
    .wide {
      display: none;
    }
  }
</style>
