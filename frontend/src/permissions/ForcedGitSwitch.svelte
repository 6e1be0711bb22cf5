<!-- @component The switch for git's forced commands. It only shows the choice: its parent saves it. -->
<script lang="ts">
  import type { ManageForcedGit } from '../lib/bindings';
  import { capital } from '../lib/words';

  interface Props {
    forcedGit: ManageForcedGit;
    setting: string;
    /** What the switch would mean for this person, such as a count from their past work. */
    note?: string;
    onchange: (setting: 'deny' | 'judge') => void;
  }
  const { forcedGit, setting, note, onchange }: Props = $props();

  // The box follows `setting` alone, so it never shows a choice that was not saved.
  function onclick(event: MouseEvent) {
    event.preventDefault();
    setTimeout(() => onchange(setting === 'judge' ? 'deny' : 'judge'));
  }
</script>

<label class="panel padded row">
  <input
    type="checkbox"
    checked={setting === 'judge'}
    indeterminate={setting === 'mixed'}
    disabled={!!forcedGit.forbidden}
    {onclick}
  />
  <span class="grow text">
    <strong>{forcedGit.title}</strong>
    <span class="dim">{forcedGit.about}</span>
    {#if forcedGit.forbidden}
      <span>{capital(forcedGit.forbidden)}.</span>
    {:else if setting === 'mixed'}
      <span>You have changed some of its six rules one by one. The switch sets them all.</span>
    {/if}
    {#if note}<span>{note}</span>{/if}
  </span>
</label>

<style>
  label {
    align-items: start;
    gap: 10px;
  }
  input {
    margin-top: 3px;
  }
  .text {
    display: grid;
    gap: 2px;
  }
  strong {
    font-weight: 550;
  }
</style>
