<!-- @component Untrusted text, which Go has made safe and cut into segments. Those that ask stand out and the rest is dim. -->
<script lang="ts">
  import type { InboxSegment } from '../lib/bindings';

  const { segments }: { segments: InboxSegment[] | null } = $props();
  const contrasts = $derived(segments?.some((segment) => segment.asks));
</script>

<!-- Left to right whatever the letters, so that words stand in the order in which the shell reads them. -->
<!-- prettier-ignore -->
<bdo dir="ltr" class={{ dim: contrasts }}>{#each segments as { text, asks }, i (i)}{#if asks}<mark>{text}</mark>{:else}{text}{/if}{/each}</bdo>

<style>
  mark {
    margin: 0 -2px;
    padding: 2px;
    border-radius: 4px;
    background: var(--mark);
    color: var(--text);
    font-weight: 600;
    -webkit-box-decoration-break: clone;
    box-decoration-break: clone;
  }
</style>
