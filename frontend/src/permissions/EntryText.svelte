<!-- @component One of a repository's rules or checks. -->
<script lang="ts">
  import type { ManageEntry } from '../lib/bindings';
  import Verdict from '../ui/Verdict.svelte';
  import RuleText from './RuleText.svelte';

  const { entry }: { entry: ManageEntry } = $props();
</script>

<Verdict decision={entry.decision} label={entry.check && 'Check'} />
<RuleText rule={entry} />
