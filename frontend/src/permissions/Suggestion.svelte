<script lang="ts">
  import { api } from '../lib/api';
  import type { ManageSuggestion } from '../lib/bindings';
  import { Query } from '../lib/query.svelte';
  import { toast } from '../lib/toast.svelte';
  import Verdict from '../ui/Verdict.svelte';
  import Impact from './Impact.svelte';
  import RuleText from './RuleText.svelte';
  import SavedText from './SavedText.svelte';

  const { suggestion, ondismissed }: { suggestion: ManageSuggestion; ondismissed: () => void } = $props();

  // The list is fetched anew at every change, and the history need not be tried again each time.
  const id = $derived(suggestion.id);
  const impact = new Query(() => api.SuggestionImpact(id));
  const dismiss = () =>
    toast.report(api.Dismiss(id), 'Dismissed. Such calls go on asking.').then(ondismissed);
</script>

<li class="stack">
  {#each suggestion.rules as rule (rule.id)}
    <div class="row"><Verdict decision={rule.decision} /><RuleText {rule} /></div>
  {/each}
  {#each suggestion.saved as saved (saved.id)}<div class="row"><SavedText {saved} /></div>{/each}
  <Impact impact={impact.value} error={impact.error} />
  <div class="row">
    <span class="dim small grow" title={suggestion.example}>
      You approved it {suggestion.approvals} times
    </span>
    <button class="quiet" onclick={dismiss}>Dismiss</button>
    <button onclick={() => toast.report(api.Accept(id))}>Accept</button>
  </div>
</li>

<style>
  li {
    gap: 8px;
  }
</style>
