<!-- @component The answers to a group, each on a key. -->
<script lang="ts">
  import { ArrowDown } from '@lucide/svelte';
  import { untrack } from 'svelte';
  import { api } from '../lib/api';
  import { app } from '../lib/app.svelte';
  import type { InboxAnswer, InboxGroup } from '../lib/bindings';
  import { hasModifier, isTyping } from '../lib/keys';
  import { toast } from '../lib/toast.svelte';
  import { Guard } from './guard.svelte';
  import MoreAnswers from './MoreAnswers.svelte';

  const { group }: { group: InboxGroup } = $props();

  const guard = new Guard();
  let words = $state('');
  let field = $state<HTMLInputElement>();
  /** The group as it stood when the further answers were opened. They answer no ask that joins later. */
  let more = $state.raw<InboxGroup>();

  const id = $derived(group.id);
  const banners = $derived(app.notices.length);
  $effect(() => {
    void [id, banners, app.reveals];
    untrack(guard.unsettle);
  });

  const alwaysSaves = $derived(
    group.offer.lifetimes?.includes('forever')
      ? group.offer.scopes?.find((scope) => scope.name === group.offer.start)
      : undefined,
  );

  function clearWords() {
    words = '';
    field?.blur();
  }

  function answer(choice: Omit<InboxAnswer, 'ids'>) {
    if (!guard.admits()) return;
    guard.unsettle();
    void toast.report(api.Answer({ ...choice, ids: [id] }).then(clearWords));
  }

  const allowOnce = () => answer({ decision: 'allow' });
  const allowAlways = () =>
    alwaysSaves && answer({ decision: 'allow', lifetime: 'forever', scope: alwaysSaves.name });
  const deny = () => answer({ decision: 'deny', reason: words.trim() });
  const openMore = () => guard.admits() && (more = group);
  const keys: Record<string, () => unknown> = { 1: allowOnce, 2: allowAlways, 3: deny, 4: openMore };

  function onkeydown(event: KeyboardEvent) {
    if (event.target === field && event.key === 'Escape') clearWords();
    if (isTyping(event) || hasModifier(event) || event.key.length !== 1) return;
    const act = keys[event.key];
    if (act) {
      event.preventDefault();
      if (!event.repeat) act();
    } else if (guard.admits() && event.key !== ' ') {
      // The key then lands in the field.
      field?.focus();
    }
  }

  /** The answers stay in view over a long card. While its end is out of view, they cover a part of it. */
  let continues = $state(false);
  function watchEnd(end: Element) {
    const observer = new IntersectionObserver((entries) => {
      const last = entries.at(-1);
      continues = !!last && !last.isIntersecting && last.boundingClientRect.top > 0;
    });
    observer.observe(end);
    return () => observer.disconnect();
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    if (words.trim()) deny();
  }
</script>

<svelte:window {onkeydown} onfocus={guard.unsettle} />

<div class="stack answers" data-armed={guard.armed}>
  {#if continues}<p class="row small continues">
      <ArrowDown size={13} />More of this ask is below (Page Down)
    </p>{/if}
  <div class="row wrap">
    <button class="primary" aria-keyshortcuts="1" onclick={allowOnce}><kbd>1</kbd>Allow once</button>
    {#if alwaysSaves}
      <button class="always" aria-keyshortcuts="2" onclick={allowAlways}>
        <kbd>2</kbd><span>Always allow <span class="dim">{alwaysSaves.label}</span></span>
      </button>
    {/if}
    <button aria-keyshortcuts="3" onclick={deny}><kbd>3</kbd>Deny</button>
    <button class="quiet" aria-keyshortcuts="4" onclick={openMore}><kbd>4</kbd>More</button>
  </div>
  <form class="row" {onsubmit}>
    <input
      class="grow"
      aria-label="Words for the agent"
      placeholder="Or deny with words: type, then Enter"
      autocomplete="off"
      bind:this={field}
      bind:value={words}
    />
  </form>
  {#if !alwaysSaves && group.offer.withheld}
    <p class="small dim">{group.offer.withheld.join(' ')}</p>
  {/if}
</div>

<div {@attach watchEnd}></div>

{#if more}<MoreAnswers group={more} {words} onclose={() => (more = undefined)} />{/if}

<style>
  .answers {
    position: sticky;
    bottom: 0;
    gap: 10px;
    padding: 14px 20px 16px;
    border-top: 1px solid var(--line);
    border-radius: 0 0 var(--radius-large) var(--radius-large);
    background: var(--surface);
  }
  .continues {
    position: absolute;
    top: -12px;
    left: 50%;
    gap: 5px;
    padding: 1px 10px;
    border-radius: 20px;
    background: var(--text);
    color: var(--page);
    white-space: nowrap;
    transform: translateX(-50%);
  }
  button {
    padding: 4px 12px 4px 8px;
  }
  kbd {
    flex: none;
  }
  [data-armed='false'] kbd {
    visibility: hidden;
  }
  .always {
    max-width: 100%;
    text-align: left;
    overflow-wrap: anywhere;
  }
  .always .dim {
    font-weight: 400;
  }
  .quiet {
    margin-left: auto;
  }
  form input {
    border-color: var(--line);
  }
</style>
