<!-- @component The answers to a group, as buttons and as a line to type in. -->
<script lang="ts">
  import { ArrowDown } from '@lucide/svelte';
  import { untrack } from 'svelte';
  import { api } from '../lib/api';
  import { app } from '../lib/app.svelte';
  import type { InboxAnswer, InboxGroup } from '../lib/bindings';
  import { toast } from '../lib/toast.svelte';
  import { Guard, isInView } from './guard.svelte';
  import MoreAnswers from './MoreAnswers.svelte';
  import { reply } from './reply.svelte';
  import ReplyLine from './ReplyLine.svelte';

  /** `body` is the part of the card that says what is asked. */
  const { group, body }: { group: InboxGroup; body: HTMLElement | undefined } = $props();

  const guard = new Guard();
  /** The group as it stood when the further answers were opened. They answer no ask that joins later. */
  let more = $state.raw<InboxGroup>();

  const id = $derived(group.id);
  const banners = $derived(`${app.notices.length} ${app.status.receipt?.id}`);
  $effect(() => {
    void [id, banners, app.reveals];
    untrack(guard.unsettle);
  });

  const meaning = $derived(reply.meaningFor(group));
  const chosen = $derived(meaning.is === 'choice' ? meaning.digit : undefined);
  const alwaysSaves = $derived(
    group.offer.lifetimes?.includes('forever')
      ? group.offer.scopes?.find((scope) => scope.name === group.offer.start)
      : undefined,
  );

  /** A key on a card that is out of view only brings the card back. */
  function admitsKey(): boolean {
    if (body && !isInView(body)) {
      body.scrollIntoView({ block: 'nearest' });
      guard.unsettle();
    }
    return guard.admits();
  }

  /** A button is pressed by a key too, while it has focus. Such a click has no count. */
  const onclick = (act: () => void) => (event: MouseEvent) => {
    if (event.detail ? guard.admits() : admitsKey()) act();
  };

  function answer(choice: Omit<InboxAnswer, 'ids'>) {
    guard.unsettle();
    void toast.report(api.Answer({ ...choice, ids: [id] }).then(reply.clear));
  }

  const allowOnce = () => answer({ decision: 'allow' });
  const allowAlways = () => answer({ decision: 'allow', lifetime: 'forever', scope: group.offer.start });
  const deny = () => answer({ decision: 'deny', reason: meaning.is === 'words' ? reply.text.trim() : '' });

  function openMore() {
    if (meaning.is !== 'words') reply.clear();
    more = group;
  }

  const choices = $derived({
    1: { label: 'Allow once', take: allowOnce },
    2: alwaysSaves && { label: 'Always allow', take: allowAlways },
    3: { label: 'Deny', take: deny },
    4: { label: 'More answers', take: openMore },
  });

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
</script>

<svelte:window onfocus={guard.unsettle} />

<div class="stack answers" data-armed={guard.armed}>
  {#if continues}<p class="row small continues">
      <ArrowDown size={13} />More of this ask is below (Page Down)
    </p>{/if}
  <div class="row wrap">
    <button class={['primary', { chosen: chosen === '1' }]} onclick={onclick(allowOnce)}>
      <kbd>1</kbd>Allow once
    </button>
    {#if alwaysSaves}
      <button class={['always', { chosen: chosen === '2' }]} onclick={onclick(allowAlways)}>
        <kbd>2</kbd><span>Always allow <span class="dim">{alwaysSaves.label}</span></span>
      </button>
    {/if}
    <button class={{ chosen: chosen === '3' }} onclick={onclick(deny)}><kbd>3</kbd>Deny</button>
    <button class={['quiet', { chosen: chosen === '4' }]} onclick={onclick(openMore)}>
      <kbd>4</kbd>More
    </button>
  </div>
  <ReplyLine {group} admits={admitsKey} {choices} {deny} />
  {#if !alwaysSaves && group.offer.withheld}
    <p class="small dim">{group.offer.withheld.join(' ')}</p>
  {/if}
</div>

<div {@attach watchEnd}></div>

{#if more}<MoreAnswers group={more} onclose={() => (more = undefined)} />{/if}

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
  .chosen {
    outline: 2px solid var(--accent-text);
    outline-offset: 2px;
  }
</style>
