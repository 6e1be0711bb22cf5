<!-- @component A modal form. It closes when `submit` succeeds, and shows the error when it fails. -->
<script lang="ts">
  import { onMount, type Snippet } from 'svelte';
  import { Task } from '../lib/query.svelte';
  import { toast } from '../lib/toast.svelte';
  import Notice from './Notice.svelte';

  interface Props {
    title: string;
    /** The label of the button that submits. */
    action: string;
    submit: () => Promise<unknown>;
    /** What the button says while `submit` runs, where that can take a while. */
    working?: string;
    /** Stops `submit`. Without it the dialog cannot be cancelled while that runs, since it would happen anyway. */
    stop?: () => void;
    onclose: () => void;
    children: Snippet;
  }
  const { title, action, submit, working, stop, onclose, children }: Props = $props();
  const task = new Task();
  let dialog: HTMLDialogElement;
  let stopped = false;

  onMount(() => dialog.showModal());

  async function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    // A second click must not close the dialog before the first one's error can show.
    if (task.busy) return;
    const shown = dialog;
    await task.run(submit);
    if (stopped)
      toast.say(task.error ? 'Cancelled.' : 'It was done before it could be cancelled.', !task.error);
    else if (!task.error) shown.close();
    // A dialog that went meanwhile has no place for its error.
    else if (!shown.isConnected) toast.say(task.error, true);
  }

  function cancel(event: Event) {
    event.preventDefault();
    if (task.busy && !stop) return;
    stopped = task.busy;
    if (stopped) stop?.();
    dialog.close();
  }
</script>

<dialog class="panel" aria-label={title} bind:this={dialog} {onclose} oncancel={cancel}>
  <form class="stack" {onsubmit}>
    <h2>{title}</h2>
    {@render children()}
    <div class="row wrap">
      {#if task.error}<div class="error"><Notice text={task.error} /></div>{/if}
      <button type="button" disabled={task.busy && !stop} onclick={cancel}>Cancel</button>
      <button class="primary" aria-busy={task.busy}>{(task.busy && working) || action}</button>
    </div>
  </form>
</dialog>

<style>
  dialog {
    width: 560px;
    max-width: calc(100vw - 32px);
    margin: auto;
    padding: 22px 22px 0;
    scroll-padding-bottom: 80px;
    color: inherit;
    box-shadow: var(--shadow);
  }
  dialog::backdrop {
    background: rgb(10 10 20 / 45%);
  }
  form {
    gap: 14px;
  }
  .error {
    flex-basis: 100%;
  }
  h2 {
    font-size: 16px;
  }
  .row {
    position: sticky;
    bottom: 0;
    justify-content: flex-end;
    margin: -8px -4px 0;
    padding: 12px 4px 20px;
    background: var(--surface);
  }
</style>
