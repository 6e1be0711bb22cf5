<!-- @component Whose call it is: the session's task, and the way to its terminal. -->
<script lang="ts">
  import { SquareTerminal } from '@lucide/svelte';
  import { api } from '../lib/api';
  import type { InboxCard } from '../lib/bindings';
  import { toast } from '../lib/toast.svelte';

  /** `caption` is what sets the call apart from its card's heading. The one call that `hasKey` is reached by Ctrl+G. */
  const { card, caption, hasKey }: { card: InboxCard; caption: string; hasKey: boolean } = $props();

  const showPane = () => toast.report(api.ShowPane(card.id));

  function onkeydown(event: KeyboardEvent) {
    if (!hasKey || !(event.ctrlKey || event.metaKey) || event.key !== 'g') return;
    event.preventDefault();
    void showPane();
  }
</script>

<svelte:window {onkeydown} />

{#if caption || card.task || card.pane}
  <div class="row small">
    <div class="grow">
      {#if caption}<p class="caption">{caption}</p>{/if}
      {#if card.task}<p class="dim clip" title={card.task}>Task: <bdo dir="ltr">{card.task}</bdo></p>{/if}
    </div>
    {#if card.pane}
      <button class="quiet" title={hasKey ? 'Ctrl+G' : undefined} onclick={showPane}>
        <SquareTerminal size={14} />Go to tmux pane {card.pane.id}
      </button>
    {/if}
  </div>
{/if}

<style>
  .caption {
    font-weight: 550;
    overflow-wrap: anywhere;
  }
  button {
    flex: none;
    margin-right: -8px;
    color: var(--accent-text);
  }
</style>
