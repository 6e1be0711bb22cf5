<!-- @component What the person saved last, with the way to take it back. -->
<script lang="ts">
  import { X } from '@lucide/svelte';
  import { api } from '../lib/api';
  import { app } from '../lib/app.svelte';
  import type { Receipt } from '../lib/bindings';
  import { isTyping } from '../lib/keys';
  import { toast } from '../lib/toast.svelte';
  import Notice from '../ui/Notice.svelte';

  const { receipt }: { receipt: Receipt } = $props();

  const takeBack = () => toast.report(api.TakeBack(receipt.id).then((done) => toast.say(done)));

  // It stands at the top, and the button that saved may have been far down the page.
  const id = $derived(receipt.id);
  $effect(() => {
    void id;
    window.scrollTo(0, 0);
  });

  function onkeydown(event: KeyboardEvent) {
    if ((event.ctrlKey || event.metaKey) && event.key === 'z' && app.screen === 'inbox' && !isTyping(event))
      void takeBack();
  }
</script>

<svelte:window {onkeydown} />

<Notice tone="info" text={receipt.text}>
  <button title="Ctrl+Z" aria-keyshortcuts="Control+Z" onclick={takeBack}>Take it back</button>
  <button class="quiet" aria-label="Dismiss" onclick={() => api.DismissReceipt()}><X size={14} /></button>
</Notice>
