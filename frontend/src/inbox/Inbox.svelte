<script lang="ts">
  import { app } from '../lib/app.svelte';
  import { isTyping } from '../lib/keys';
  import { count } from '../lib/words';
  import Page from '../ui/Page.svelte';
  import Answered from './Answered.svelte';
  import Card from './Card.svelte';
  import Denies from './Denies.svelte';
  import Quiet from './Quiet.svelte';
  import Queue from './Queue.svelte';
  import StrayWords from './StrayWords.svelte';

  const groups = $derived(app.groups);
  const index = $derived(app.selectedIndex);
  const group = $derived(groups[index]);

  function move(by: number) {
    app.select(groups[(index + by + groups.length) % groups.length]?.key);
  }

  function onkeydown(event: KeyboardEvent) {
    const by = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
    if (!by || isTyping(event) || groups.length < 2) return;
    event.preventDefault();
    move(by);
  }
</script>

<svelte:window {onkeydown} />

<Page title="Inbox">
  {#snippet tools()}
    <span class="dim" role="status">{group ? `${count(app.waiting, 'ask')} waiting` : ''}</span>
  {/snippet}
  {#if group}
    {#key group.key}
      <Card {group} position={index + 1} total={groups.length} {move} />
    {/key}
    {#if groups.length > 1}<Queue {groups} {index} />{/if}
  {:else}
    <StrayWords />
    <Quiet />
  {/if}
  <Denies />
  <Answered />
</Page>
