<!-- @component Who may answer a rule that asks, and what an approval may save. -->
<script lang="ts">
  import type { PolicyLimits } from '../lib/bindings';
  import { entries } from '../lib/words';
  import Field from '../ui/Field.svelte';

  let { limits = $bindable(), personOnly = $bindable() }: { limits: PolicyLimits; personOnly: boolean } =
    $props();

  const scopes = {
    '': 'Any',
    exact: 'This exact call',
    target: 'One command, file or URL',
    branch: 'One branch',
    command: 'One general command',
    folder: 'One folder',
    host: 'One host',
    tool: 'One tool',
    destination: 'One destination',
    program: 'One program',
    server: 'One server',
    remote: 'One remote',
  };
</script>

<div class="fields">
  <Field label="Widest saved approval">
    <select disabled={limits.never} bind:value={limits.scope}>
      {#each entries(scopes) as [value, title] (value)}<option {value}>{title}</option>{/each}
    </select>
  </Field>
  <Field label="Longest, in minutes">
    <input type="number" min="1" placeholder="No limit" disabled={limits.never} bind:value={limits.minutes} />
  </Field>
</div>
<label class="row"><input type="checkbox" bind:checked={limits.never} />Never save an approval</label>
<label class="row">
  <input type="checkbox" bind:checked={personOnly} />Only I can answer, not the checker or a supervisor
</label>
