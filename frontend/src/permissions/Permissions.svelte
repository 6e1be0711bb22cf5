<script lang="ts">
  import Page from '../ui/Page.svelte';
  import ForcedGit from './ForcedGit.svelte';
  import PresetChange from './PresetChange.svelte';
  import Rules from './Rules.svelte';
  import SavedActions from './SavedActions.svelte';
  import Suggestions from './Suggestions.svelte';
  import Try from './Try.svelte';
</script>

<Page title="Permissions">
  <PresetChange />
  <ForcedGit />
  <Try />
  <Suggestions />
  <SavedActions />
  <Rules />
</Page>
