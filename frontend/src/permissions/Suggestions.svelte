<script lang="ts">
  import { api } from '../lib/api';
  import { live } from '../lib/app.svelte';
  import Notice from '../ui/Notice.svelte';
  import Section from '../ui/Section.svelte';
  import Suggestion from './Suggestion.svelte';

  const suggestions = live(api.Suggestions);
</script>

<Notice text={suggestions.error} />
{#if suggestions.value?.length}
  <Section title="Suggestions" about="You keep approving these. Nothing changes until you accept.">
    <ul class="panel rows">
      {#each suggestions.value as suggestion (suggestion.id)}
        <Suggestion {suggestion} ondismissed={suggestions.reload} />
      {/each}
    </ul>
  </Section>
{/if}
