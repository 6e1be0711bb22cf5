<!-- @component Says in the sidebar why agents run without rules, with a way to mend each hook that is off. -->
<script lang="ts">
  import { app } from './lib/app.svelte';
  import Mend from './settings/Mend.svelte';
</script>

{#if app.status.unprotected}<p class="small">Unprotected: {app.status.unprotected}</p>{/if}
{#each app.status.outages as outage (outage.id)}
  <div class="row" role="group" aria-label="The hook for {outage.name} is off">
    <span class="small grow">{outage.name}</span>
    <Mend agent={outage} why={outage.why} />
  </div>
{/each}

<style>
  p {
    padding: 6px 4px 0;
    color: var(--deny);
  }
  div {
    padding: 6px 0 0 4px;
  }
  @media (max-width: 760px) {
    p,
    span {
      display: none;
    }
    div {
      padding-left: 0;
    }
    div > :global(button) {
      width: 100%;
      padding: 0;
      color: var(--deny);
      font-size: 11px;
    }
  }
</style>
