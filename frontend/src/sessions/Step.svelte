<!-- @component A turn or a call in a session's timeline. -->
<script lang="ts">
  import type { UndoSnapshot } from '../lib/bindings';
  import { moment } from '../lib/time';
  import { count } from '../lib/words';
  import Changes from './Changes.svelte';

  interface Props {
    step: UndoSnapshot;
    /** Set for a call that stands below its turn. */
    nested: boolean;
    open: boolean;
    toggle: () => void;
  }
  const { step, nested, open, toggle }: Props = $props();
  const amount = $derived(step.files ? count(step.files, 'file') : step.pending ? 'nothing yet' : 'no files');
</script>

<li class={{ nested }}>
  <button class="line" aria-expanded={open} onclick={toggle}>
    <bdo dir="ltr" class={['grow clip', step.kind === 'turn' ? 'prompt' : 'mono']}>
      {step.title || 'A turn'}
    </bdo>
    {#if step.incomplete}<span class="tag">Not all kept</span>{/if}
    {#if step.restored}<span class="tag">Restored</span>{/if}
    <span class="dim small numbers">{amount}</span>
    <span class="dim small numbers time">{moment(step.time)}</span>
  </button>
  {#if open}<Changes {step} />{/if}
</li>

<style>
  li:not(.nested) {
    border-top: 1px solid var(--line);
  }
  .line {
    width: 100%;
    min-height: 36px;
    gap: 10px;
    padding: 0 14px 0 39px;
    border: 0;
    border-radius: 0;
    font-weight: 400;
    text-align: left;
    outline-offset: -2px;
  }
  .nested .line {
    min-height: 30px;
    padding-left: 55px;
  }
  .nested:last-child,
  .nested:has(+ :global(:not(.nested))) {
    padding-bottom: 4px;
  }
  .prompt {
    font-weight: 500;
  }
  .time {
    min-width: 38px;
    text-align: right;
  }
</style>
