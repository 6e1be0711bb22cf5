<!-- @component A folder's path, with the repositories in which agents have lately worked on offer. -->
<script lang="ts">
  import type { HTMLInputAttributes } from 'svelte/elements';
  import { api } from '../lib/api';
  import { Query } from '../lib/query.svelte';

  let { value = $bindable(), ...attributes }: HTMLInputAttributes & { value: string | undefined } = $props();
  const id = $props.id();
  const recent = new Query(api.RecentRepositories);
</script>

<input list={id} spellcheck="false" autocomplete="off" bind:value {...attributes} />
<datalist {id}>
  {#each recent.value as path (path)}<option value={path}></option>{/each}
</datalist>
