<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    about?: string;
    tools?: Snippet;
    children: Snippet;
  }
  const { title, about, tools, children }: Props = $props();
</script>

<section class="stack" aria-label={title}>
  <div class="row wrap">
    <div class="heading">
      <h2>{title}</h2>
      {#if about}<p class="dim">{about}</p>{/if}
    </div>
    {#if tools}<div class="row">{@render tools()}</div>{/if}
  </div>
  {@render children()}
</section>

<style>
  section {
    gap: 10px;
  }
  .heading {
    flex: 1 1 180px;
  }
</style>
