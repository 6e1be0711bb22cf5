<script lang="ts">
  import { app } from '../lib/app.svelte';

  /** Both are by agent id. */
  let {
    chosen = $bindable(),
    endPrompts = $bindable(),
  }: Record<'chosen' | 'endPrompts', Record<string, boolean>> = $props();

  const agents = $derived((app.status.agents ?? []).toSorted((a, b) => +b.detected - +a.detected));
</script>

<ul class="panel rows">
  {#each agents as agent (agent.id)}
    <li>
      <label class="row">
        <input type="checkbox" bind:checked={chosen[agent.id]} />
        <span class="grow">{agent.name}</span>
        {#if agent.untested}<span class="dim small">not yet tested with it</span>{/if}
        <span class={['tag', { found: agent.detected }]}>
          {agent.installed ? 'Set up' : agent.detected ? 'Found' : 'Not found'}
        </span>
      </label>
      {#if agent.offer && chosen[agent.id]}
        <label class="row offer dim small">
          <input type="checkbox" bind:checked={endPrompts[agent.id]} />{agent.offer}
        </label>
      {/if}
    </li>
  {/each}
</ul>

<style>
  label {
    gap: 10px;
  }
  .offer {
    margin: 6px 0 0 25px;
  }
  .found {
    background: var(--accent-wash);
    color: var(--accent-text);
  }
</style>
