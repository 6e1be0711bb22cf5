<script lang="ts">
  import { toast } from '../lib/toast.svelte';
  import { capital } from '../lib/words';
</script>

<div role="status">
  {#if toast.current}<p class={{ failed: toast.current.failed }}>{capital(toast.current.text)}</p>{/if}
</div>

<style>
  p {
    position: fixed;
    right: 20px;
    bottom: 20px;
    z-index: 2;
    max-width: min(440px, 100vw - 40px);
    padding: 9px 14px;
    border-radius: var(--radius);
    background: var(--text);
    color: var(--page);
    box-shadow: var(--shadow);
    overflow-wrap: anywhere;
    pointer-events: none;
  }
  .failed {
    background: var(--deny);
  }
</style>
