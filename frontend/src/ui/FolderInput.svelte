<!--
@component The one field for paths. It offers the system's picker and the repositories in which
agents have lately worked, and names a folder that is missing.
-->
<script lang="ts">
  import { FolderOpen } from '@lucide/svelte';
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { api, messageOf } from '../lib/api';
  import { Query } from '../lib/query.svelte';
  import { toast } from '../lib/toast.svelte';
  import { capital } from '../lib/words';

  interface Props extends HTMLInputAttributes {
    value: string | undefined;
    /** Set where the text may be something else than a folder, or where the caller reports a missing one. */
    unchecked?: boolean;
    /** Called after the person has used the picker. */
    onpicked?: () => void;
  }
  let { value = $bindable(), unchecked, onpicked, class: layout, style, ...attributes }: Props = $props();
  const id = $props.id();
  const recent = new Query(api.RecentRepositories);
  /** What is wrong with a text. It is looked for once the text is complete, and not at each key. */
  let fault = $state<{ of: string; text: string }>();
  const problem = $derived(fault && fault.of === value ? fault.text : '');

  function check() {
    const typed = value ?? '';
    fault = undefined;
    if (!unchecked) api.CheckFolder(typed).catch((error) => (fault = { of: typed, text: messageOf(error) }));
  }

  async function browse() {
    const picked = await api.PickFolder(value ?? '');
    if (!picked) return;
    value = picked;
    onpicked?.();
  }
</script>

<span class={['path', layout]} {style}>
  <span class="row">
    <input
      class="grow"
      list={id}
      spellcheck="false"
      autocomplete="off"
      aria-invalid={!!problem}
      bind:value
      onchange={check}
      {...attributes}
    />
    <button type="button" title="Browse" onclick={() => toast.report(browse())}>
      <FolderOpen size={15} />
    </button>
  </span>
  {#if problem}<span class="small problem" role="alert">{capital(problem)}</span>{/if}
  <datalist {id}>
    {#each recent.value as path (path)}<option value={path}></option>{/each}
  </datalist>
</span>

<style>
  .path {
    display: flex;
    flex-direction: column;
    gap: 4px;
    min-width: 0;
  }
  .row {
    gap: 4px;
  }
  input {
    width: 0;
  }
  button {
    padding: 0 8px;
    color: var(--dim);
  }
  .problem {
    color: var(--deny);
    overflow-wrap: anywhere;
  }
</style>
