<script lang="ts">
  import type { Snippet } from 'svelte';

  const { title, tools, children }: { title: string; tools?: Snippet; children: Snippet } = $props();
</script>

<div class="stack page">
  <div class="row wrap heading">
    <h1>{title}</h1>
    {@render tools?.()}
  </div>
  {@render children()}
</div>

<style>
  .page {
    gap: 26px;
  }
  .heading {
    min-height: 32px;
    margin-bottom: -10px;
  }
  h1 {
    margin-right: auto;
  }
</style>
