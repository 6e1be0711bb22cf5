<!-- @component Keeps what is typed while no card is shown, since one may appear in the middle of a sentence. -->
<script lang="ts">
  import { isText, isTyping } from '../lib/keys';
  import Notice from '../ui/Notice.svelte';
  import { reply } from './reply.svelte';

  function onkeydown(event: KeyboardEvent) {
    if (isTyping(event)) return;
    if (event.key === 'Enter' || event.key === 'Escape') reply.clear();
    else if (event.key === 'Backspace') reply.edit(reply.text.slice(0, -1), undefined);
    else if (isText(event) && (event.key !== ' ' || reply.text))
      reply.edit(reply.text + event.key, undefined);
  }
</script>

<svelte:window {onkeydown} />

<Notice tone="info" text={reply.text && `No ask is waiting, so “${reply.text}” goes to no agent.`}>
  <button class="quiet" onclick={reply.clear}>Clear</button>
</Notice>
