<!-- @component Edits a rule, or adds one that has no id yet. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { api } from '../lib/api';
  import { app } from '../lib/app.svelte';
  import type { PolicyRule } from '../lib/bindings';
  import { until } from '../lib/time';
  import { toast } from '../lib/toast.svelte';
  import { capital, decisions, entries, ruleKinds, targets, verdicts } from '../lib/words';
  import Dialog from '../ui/Dialog.svelte';
  import Field from '../ui/Field.svelte';
  import FolderInput from '../ui/FolderInput.svelte';
  import { exceptionText } from './exceptions';

  const { rule: original, onclose }: { rule: PolicyRule; onclose: () => void } = $props();

  const start = untrack(() => original);
  const rule = $state({ ...start, limits: { ...start.limits, scope: start.limits?.scope ?? '' } });
  let exclusions = $state(start.exclusions?.join('\n') ?? '');
  /** Hours from now, or one of the two words. */
  let expiry = $state<number | 'keep' | 'never'>(start.expires ? 'keep' : 'never');

  const forms = { prefix: 'Starts with', exact: 'Is exactly', glob: 'Matches a glob' };
  const lives = { '1 hour': 1, '8 hours': 8, '1 day': 24, '7 days': 7 * 24, '30 days': 30 * 24 };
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
  const classes = $derived(app.classes.filter((named) => named.kinds?.includes(rule.kind)));
  const classAbout = $derived(app.classAbout(rule.match_type));

  const lines = $derived(
    exclusions
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean),
  );
  const boundsExceptions = $derived(
    !!start.id &&
      rule.decision !== 'allow' &&
      lines.some((line) => !start.exclusions?.includes(line)) &&
      ((!!rule.repository && rule.repository !== start.repository) || typeof expiry === 'number'),
  );

  function expires(): string | undefined {
    if (typeof expiry === 'number') return new Date(Date.now() + expiry * 3600_000).toISOString();
    return expiry === 'keep' ? start.expires : undefined;
  }

  async function submit() {
    const change = await api.SaveRule({
      ...$state.snapshot(rule),
      exclusions: lines,
      expires: expires(),
    });
    const stricter = change.overridden_by?.map(({ id }) => id).join(', ');
    toast.say(
      stricter ? `Saved, but a stricter rule wins where both match: ${stricter}.` : 'The rule is saved.',
      !!stricter,
    );
  }
</script>

<Dialog title={start.id ? 'Edit the rule' : 'Add a rule'} action="Save" {submit} {onclose}>
  <div class="fields">
    <Field label="Decision">
      <select bind:value={rule.decision}>
        {#each verdicts as value (value)}<option {value}>{decisions[value]}</option>{/each}
      </select>
    </Field>
    <Field label="Kind">
      <select bind:value={rule.kind}>
        {#each entries(ruleKinds) as [value, title] (value)}<option {value}>{title}</option>{/each}
      </select>
    </Field>
    <Field label="Form">
      <select required bind:value={rule.match_type}>
        {#each entries(forms) as [value, title] (value)}<option {value}>{title}</option>{/each}
        <optgroup label="Classes">
          {#each classes as { id } (id)}<option value={id}>{id}</option>{/each}
        </optgroup>
      </select>
    </Field>
  </div>
  <Field label="Match" hint={classAbout && capital(classAbout)}>
    <input
      class="mono"
      required={!classAbout}
      placeholder={classAbout ? '' : targets[rule.kind]}
      spellcheck="false"
      bind:value={rule.match}
    />
  </Field>
  <Field label="Exceptions, one on each line">
    <textarea class="mono" rows="2" spellcheck="false" bind:value={exclusions}></textarea>
  </Field>
  {#each rule.exceptions ?? [] as exception, i (exception)}
    <div class="row small">
      <p class="grow">Except {exceptionText(exception)}</p>
      <button
        type="button"
        class="quiet"
        aria-label="Remove the exception for {exception.match}"
        onclick={() => rule.exceptions?.splice(i, 1)}
      >
        Remove
      </button>
    </div>
  {/each}
  <Field label="Reason">
    <input placeholder="Shown on the card, and told to a refused agent" bind:value={rule.reason} />
  </Field>
  <div class="fields">
    <Field label="Repository">
      <FolderInput placeholder="Every repository" bind:value={rule.repository} />
    </Field>
    <Field label="Expires">
      <select bind:value={expiry}>
        {#if start.expires}<option value="keep">In {until(start.expires)}</option>{/if}
        <option value="never">Never</option>
        {#each entries(lives) as [title, hours] (hours)}<option value={hours}>In {title}</option>{/each}
      </select>
    </Field>
  </div>
  {#if boundsExceptions}
    <p class="small dim">
      The repository and the time that you set are those of the new exceptions. The rule holds as before.
    </p>
  {/if}
  {#if rule.decision === 'ask'}
    <div class="fields">
      <Field label="Widest saved approval">
        <select disabled={rule.limits.never} bind:value={rule.limits.scope}>
          {#each entries(scopes) as [value, title] (value)}<option {value}>{title}</option>{/each}
        </select>
      </Field>
      <Field label="Longest, in minutes">
        <input
          type="number"
          min="1"
          placeholder="No limit"
          disabled={rule.limits.never}
          bind:value={rule.limits.minutes}
        />
      </Field>
    </div>
    <label class="row">
      <input type="checkbox" bind:checked={rule.limits.never} />Never save an approval
    </label>
    <label class="row">
      <input type="checkbox" bind:checked={rule.person_only} />Only I can answer, not the checker or a
      supervisor
    </label>
  {/if}
</Dialog>

<style>
  textarea {
    resize: vertical;
  }
</style>
