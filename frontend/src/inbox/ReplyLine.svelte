<!-- @component The field that takes whatever is typed or pasted on a card, and says what Enter would do. -->
<script lang="ts">
  import type { InboxGroup } from '../lib/bindings';
  import { isText, isTyping } from '../lib/keys';
  import { toast } from '../lib/toast.svelte';
  import { reply, type Digit } from './reply.svelte';

  interface Props {
    group: InboxGroup;
    /** Reports whether a key counts for the card now. */
    admits: () => boolean;
    choices: Partial<Record<Digit, { label: string; take: () => void }>>;
    deny: () => void;
  }
  const { group, admits, choices, deny }: Props = $props();
  let field: HTMLInputElement;

  const meaning = $derived(reply.meaningFor(group));
  const enterDoes = $derived.by(() => {
    if (meaning.is === 'empty') return '';
    if (meaning.is === 'words') return 'Deny with these words';
    if (meaning.is === 'orphaned') return 'Clear: this was not typed for this ask';
    return (meaning.is === 'choice' && choices[meaning.digit]?.label) || 'Clear';
  });

  function submit() {
    if (meaning.is === 'words') {
      if (admits()) deny();
      return;
    }
    const choice = meaning.is === 'choice' ? choices[meaning.digit] : undefined;
    const isEmpty = meaning.is === 'empty';
    reply.clear();
    if (choice && admits()) choice.take();
    else if (!isEmpty) toast.say('Nothing was answered. Read the card, then answer again.');
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.isComposing || (event.target !== field && isTyping(event))) return;
    const inLine = event.target === field || (event.target === document.body && !!reply.text);
    if (event.key === 'Enter' && inLine) {
      event.preventDefault();
      submit();
    } else if (event.key === 'Escape') {
      reply.clear();
    } else if (event.target !== field && isText(event) && (event.key !== ' ' || reply.text)) {
      event.preventDefault();
      append(event.key, true);
    }
  }

  function onpaste(event: ClipboardEvent) {
    if (isTyping(event)) return;
    event.preventDefault();
    append(event.clipboardData?.getData('text').replaceAll(/\s+/g, ' ') ?? '', false);
  }

  function append(text: string, typed: boolean) {
    edit(reply.text + text, typed);
    field.focus({ preventScroll: true });
  }

  const edit = (text: string, typed: boolean) => reply.edit(text, group, !reply.text && admits() && typed);

  // An empty line gives the arrows and Shift+Tab back to the page.
  $effect(() => {
    if (!reply.text) field.blur();
  });
</script>

<svelte:window {onkeydown} {onpaste} />

<div class="row wrap">
  <input
    class="grow"
    aria-label="Your answer"
    placeholder="Type a digit and Enter, or words that deny"
    autocomplete="off"
    bind:this={field}
    value={reply.text}
    oninput={(event) =>
      edit(event.currentTarget.value, event instanceof InputEvent && event.inputType === 'insertText')}
  />
  <span class="row small" aria-live="polite">
    {#if enterDoes}<kbd>Enter</kbd>{enterDoes}{/if}
  </span>
</div>

<style>
  div input {
    flex-basis: 200px;
    border-color: var(--line);
  }
  span {
    gap: 6px;
    font-weight: 550;
  }
  span:empty {
    position: absolute;
  }
</style>
