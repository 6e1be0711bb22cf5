<!-- @component A line that needs attention. Without text it is absent. -->
<script lang="ts">
  import { Info, TriangleAlert } from '@lucide/svelte';
  import type { Snippet } from 'svelte';
  import { capital } from '../lib/words';

  interface Props {
    text: string | undefined;
    tone?: 'error' | 'warning' | 'info';
    children?: Snippet;
  }
  const { text, tone = 'error', children }: Props = $props();
  const Icon = $derived(tone === 'info' ? Info : TriangleAlert);
</script>

{#if text}
  <div class="row {tone}" role={tone === 'error' ? 'alert' : 'status'}>
    <Icon size={15} />
    <p class="grow">{capital(text)}</p>
    {@render children?.()}
  </div>
{/if}

<style>
  div {
    gap: 10px;
    padding: 8px 12px;
    border-radius: var(--radius);
    background: var(--hover);
    white-space: pre-line;
  }
  .error {
    background: var(--deny-wash);
    color: var(--deny);
  }
  .warning {
    background: var(--ask-wash);
    color: var(--ask);
  }
  div :global(button) {
    min-height: 26px;
    color: var(--text);
  }
</style>
