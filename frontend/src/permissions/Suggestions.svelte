<script lang="ts">
  import { api } from '../lib/api';
  import { live } from '../lib/app.svelte';
  import { toast } from '../lib/toast.svelte';
  import Notice from '../ui/Notice.svelte';
  import Section from '../ui/Section.svelte';
  import Verdict from '../ui/Verdict.svelte';
  import RuleText from './RuleText.svelte';
  import SavedText from './SavedText.svelte';

  const suggestions = live(api.Suggestions);
</script>

<Notice text={suggestions.error} />
{#if suggestions.value?.length}
  <Section title="Suggestions" about="You keep approving these. Nothing changes until you accept.">
    <ul class="panel rows">
      {#each suggestions.value as suggestion (suggestion.id)}
        <li class="row">
          <div class="grow">
            {#each suggestion.rules as rule (rule.id)}
              <div class="row"><Verdict decision={rule.decision} /><RuleText {rule} /></div>
            {/each}
            {#each suggestion.saved as saved (saved.id)}<div class="row"><SavedText {saved} /></div>{/each}
          </div>
          <span class="dim small numbers" title={suggestion.example}>
            approved {suggestion.approvals} times
          </span>
          <button onclick={() => toast.report(api.Accept(suggestion.id))}> Accept </button>
        </li>
      {/each}
    </ul>
  </Section>
{/if}
