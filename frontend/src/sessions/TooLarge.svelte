<!-- @component The files that no snapshot has. Without any it is absent. -->
<script lang="ts">
  import { api } from '../lib/api';
  import { Query } from '../lib/query.svelte';
  import Section from '../ui/Section.svelte';

  const lines = new Query(api.TooLarge);
</script>

{#if lines.value?.length}
  <Section
    title="Too large for snapshots"
    about="Undo keeps these only before a call that is known to destroy them. More room for undo, in General, raises the limit."
  >
    <ul class="panel rows">
      {#each lines.value as line (line)}<li class="grow"><bdo dir="ltr">{line}</bdo></li>{/each}
    </ul>
  </Section>
{/if}
