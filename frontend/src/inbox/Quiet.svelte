<script lang="ts">
  import { Check } from '@lucide/svelte';
  import { app } from '../lib/app.svelte';
  import { modes } from '../lib/words';

  const isSetUp = $derived(app.status.agents?.some((agent) => agent.installed || agent.managed));
</script>

<div class="stack">
  <span><Check size={24} strokeWidth={2.5} /></span>
  <h2>Nothing is waiting</h2>
  {#if app.status.outages?.length}
    <p class="dim">Some calls do not reach Sayso: {app.status.unprotected}.</p>
  {:else if isSetUp}
    <p class="dim">{modes[app.status.mode].about}</p>
  {:else}
    <p class="dim">No agent asks Sayso yet.</p>
    <button class="primary" onclick={() => (app.screen = 'wizard')}>Set up agents</button>
  {/if}
</div>

<style>
  div {
    align-items: center;
    gap: 2px;
    padding: 13vh 0 9vh;
    text-align: center;
  }
  span {
    display: flex;
    margin-bottom: 12px;
    padding: 14px;
    border-radius: 18px 18px 18px 4px;
    background: var(--accent-wash);
    color: var(--accent-text);
  }
  button {
    margin-top: 12px;
  }
  h2 {
    font-size: 16px;
  }
  p {
    max-width: 420px;
  }
</style>
