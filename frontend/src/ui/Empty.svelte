<script lang="ts">
  import type { Snippet } from 'svelte';

  const { children }: { children: Snippet } = $props();
</script>

<p class="dim">{@render children()}</p>

<style>
  p {
    padding: 18px;
    border: 1px dashed var(--line-strong);
    border-radius: var(--radius-large);
    text-align: center;
  }
</style>
