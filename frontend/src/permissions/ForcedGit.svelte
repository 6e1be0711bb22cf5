<!-- @component The switch for forced git, saved as soon as it is thrown. -->
<script lang="ts">
  import { api } from '../lib/api';
  import { live } from '../lib/app.svelte';
  import { Task } from '../lib/query.svelte';
  import Notice from '../ui/Notice.svelte';
  import ForcedGitSwitch from './ForcedGitSwitch.svelte';

  const forcedGit = live(api.ForcedGit);
  const task = new Task();
  const save = (setting: string) => task.run(() => api.SetForcedGit(setting).then(forcedGit.reload));
</script>

{#if forcedGit.value}
  <ForcedGitSwitch forcedGit={forcedGit.value} setting={forcedGit.value.setting} onchange={save} />
{/if}
<Notice text={task.error} />
