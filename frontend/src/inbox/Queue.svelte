<script lang="ts">
  import { app } from '../lib/app.svelte';
  import type { InboxGroup } from '../lib/bindings';
  import { since } from '../lib/time';
  import { heading } from '../lib/words';
  import Section from '../ui/Section.svelte';

  const { groups, index }: { groups: InboxGroup[]; index: number } = $props();

  // The list shows the page that holds the open card, so that hundreds of groups cost no more than a few.
  const pageSize = 20;
  const start = $derived(index - (index % pageSize));
  const page = $derived(groups.slice(start, start + pageSize));
  const later = $derived(groups[start + pageSize]);
</script>

<Section title="Waiting">
  {#snippet tools()}
    {#if start > 0}
      <button class="quiet" onclick={() => app.select(groups[start - pageSize]?.key)}>Earlier</button>
    {/if}
    {#if later}
      <button class="quiet" onclick={() => app.select(later.key)}>
        {groups.length - start - pageSize} more
      </button>
    {/if}
  {/snippet}
  <ul class="panel">
    {#each page as group, i (group.key)}
      {const asks = $derived(group.asks ?? [])}
      <li>
        <button aria-current={start + i === index} onclick={() => app.select(group.key)}>
          <span class="grow clip">{heading(group.title)}</span>
          {#if asks.length > 1}<span class="tag">{asks.length} calls</span>{/if}
          {#if group.supervised}<span class="tag">with its supervisor</span>{/if}
          {#if asks[0]}
            <span class="dim small clip who">
              {app.agentTitle(asks[0].agent)} · {group.place}
            </span>
            <span class="dim small numbers waited">{since(asks[0].since)}</span>
          {/if}
        </button>
      </li>
    {/each}
  </ul>
</Section>

<style>
  ul {
    padding: 4px;
  }
  li button {
    width: 100%;
    min-height: 36px;
    gap: 10px;
    border: 0;
    font-weight: 400;
    text-align: left;
    outline-offset: -2px;
  }
  li button[aria-current='true'] {
    background: var(--accent-wash);
    font-weight: 500;
  }
  .who {
    max-width: 48%;
  }
  .waited {
    min-width: 40px;
    text-align: right;
  }
</style>
