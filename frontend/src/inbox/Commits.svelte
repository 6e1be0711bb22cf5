<!-- @component The commits that a call pushes or drops. -->
<script lang="ts">
  import type { InboxCommit } from '../lib/bindings';

  const { label, commits }: { label: string; commits: InboxCommit[] | null | undefined } = $props();

  const few = 5;
  let showsAll = $state(false);
  const shown = $derived(commits?.slice(0, showsAll ? undefined : few) ?? []);
  const hidden = $derived((commits?.length ?? 0) - shown.length);
</script>

{#if shown.length}
  <ul aria-label={label}>
    {#each shown as commit, i (i)}
      <li class="row">
        <span class="mono dim">{commit.id}</span>
        <span class="grow clip"><bdo dir="ltr">{commit.subject}</bdo></span>
        <span class="dim small clip author">{commit.author}</span>
      </li>
    {/each}
    {#if hidden}
      <li><button class="quiet small" onclick={() => (showsAll = true)}>Show {hidden} more</button></li>
    {/if}
  </ul>
{/if}

<style>
  ul {
    padding-left: 23px;
  }
  li {
    min-height: 22px;
  }
  .author {
    max-width: 30%;
  }
</style>
