<!-- @component Edits a rule, or adds one that has no id yet. One with the source "repository" goes to the team's file. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { api } from '../lib/api';
  import type { ManageOffer, PolicyRule } from '../lib/bindings';
  import { Query } from '../lib/query.svelte';
  import { until } from '../lib/time';
  import { toast } from '../lib/toast.svelte';
  import { decisions, entries, ruleKinds, targets, verdicts } from '../lib/words';
  import Dialog from '../ui/Dialog.svelte';
  import Field from '../ui/Field.svelte';
  import FolderInput from '../ui/FolderInput.svelte';
  import ApprovalLimits from './ApprovalLimits.svelte';
  import { exceptionText } from './exceptions';
  import { firstForm, formsOf, matchLabels } from './forms';
  import RulePreview from './RulePreview.svelte';

  const { rule: original, onclose }: { rule: PolicyRule; onclose: () => void } = $props();

  /** A rule as the fields hold it. Its expiry is in hours from now, or one of the two words. */
  const fieldsOf = (rule: PolicyRule) => ({
    ...rule,
    limits: { scope: '', never: false, ...rule.limits },
    person_only: !!rule.person_only,
    exclusions: rule.exclusions?.join('\n') ?? '',
    expiry: (rule.expires ? 'keep' : 'never') as number | 'keep' | 'never',
    forTeam: rule.source === 'repository',
  });

  let start = $state.raw(untrack(() => original));
  let fields = $state(fieldsOf(untrack(() => original)));
  let matchField = $state<HTMLInputElement>();

  const lives = { '1 hour': 1, '8 hours': 8, '1 day': 24, '7 days': 7 * 24, '30 days': 30 * 24 };
  const allClasses = new Query(api.Classes);
  const classes = $derived(allClasses.value?.filter(({ kind }) => kind === fields.kind) ?? []);
  const forms = $derived(formsOf(fields.kind, fields.match_type));
  const isClass = $derived(!(fields.match_type in forms));
  const hasMatch = $derived(!isClass || !!classes.find(({ id }) => id === fields.match_type)?.narrows);

  const rule = $derived.by((): PolicyRule => {
    const { exclusions, expiry, forTeam, ...rest } = $state.snapshot(fields);
    const later = (hours: number) => new Date(Date.now() + hours * 3600_000).toISOString();
    return {
      ...rest,
      // Until the classes are known, nothing may be dropped.
      match: hasMatch || !allClasses.value ? rest.match : '',
      source: forTeam ? 'repository' : start.id ? start.source : undefined,
      exclusions: exclusions
        .split('\n')
        .map((line) => line.trim())
        .filter(Boolean),
      expires: typeof expiry === 'number' ? later(expiry) : expiry === 'keep' ? start.expires : undefined,
    };
  });
  const boundsExceptions = $derived(
    !!start.id &&
      rule.decision !== 'allow' &&
      rule.exclusions?.some((line) => !start.exclusions?.includes(line)) &&
      ((!!rule.repository && rule.repository !== start.repository) || typeof fields.expiry === 'number'),
  );

  function followKind() {
    if (fields.match_type !== 'glob') fields.match_type = firstForm(fields.kind);
  }

  /** An offer with no kind of its own is to edit another rule. */
  async function take({ rule: offered, except }: ManageOffer) {
    if (offered.kind) {
      [fields.kind, fields.match_type, fields.match] = [offered.kind, offered.match_type, offered.match];
    } else {
      start = await api.RuleToEdit(offered.id);
      const exclusions = [...(start.exclusions ?? []), ...(except ? [except] : [])];
      fields = fieldsOf({ ...start, exclusions, repository: offered.repository ?? start.repository });
    }
    matchField?.focus();
  }

  async function submit() {
    const { warning } = await api.SaveRule(rule);
    const saved = fields.forTeam ? 'Saved. Commit the .sayso folder to share it.' : 'The rule is saved.';
    toast.say(warning ? `Saved. ${warning}` : saved, !!warning);
  }
</script>

<Dialog title={start.id ? 'Edit the rule' : 'Add a rule'} action="Save" {submit} {onclose}>
  <div class="fields lead">
    <Field label="Decision">
      <select bind:value={fields.decision}>
        {#each verdicts as value (value)}<option {value}>{decisions[value]}</option>{/each}
      </select>
    </Field>
    <Field label="Kind">
      <select bind:value={fields.kind} onchange={followKind}>
        {#each entries(ruleKinds) as [value, title] (value)}<option {value}>{title}</option>{/each}
      </select>
    </Field>
    <Field label="How it matches">
      <select required bind:value={fields.match_type}>
        {#each entries(forms) as [value, title] (value)}<option {value}>{title}</option>{/each}
        {#if classes.length}
          <optgroup label="By what it does">
            {#each classes as { id, title } (id)}<option value={id}>{title}</option>{/each}
          </optgroup>
        {/if}
      </select>
    </Field>
  </div>
  {#if hasMatch}
    <Field label={isClass && fields.kind === 'bash' ? 'Branch to match' : matchLabels[fields.kind]}>
      <input
        class="mono"
        required={!isClass}
        placeholder={isClass ? 'Any' : targets[fields.kind]}
        spellcheck="false"
        bind:this={matchField}
        bind:value={fields.match}
      />
    </Field>
  {/if}
  <RulePreview
    rule={isClass || rule.match?.trim() ? rule : undefined}
    take={(offer) => toast.report(take(offer))}
  />
  <details>
    <summary>Repository, exceptions, reason and limits</summary>
    <div class="stack">
      <div class="fields">
        <Field label="Repository">
          <FolderInput placeholder="Every repository" bind:value={fields.repository} />
        </Field>
        <Field label="Expires">
          <select bind:value={fields.expiry}>
            {#if start.expires}<option value="keep">In {until(start.expires)}</option>{/if}
            <option value="never">Never</option>
            {#each entries(lives) as [title, hours] (hours)}<option value={hours}>In {title}</option>{/each}
          </select>
        </Field>
      </div>
      {#if !start.id}
        <label class="row">
          <input type="checkbox" bind:checked={fields.forTeam} />For the whole team: keep it in the repository
        </label>
      {/if}
      <Field label="Exceptions, one on each line">
        <textarea class="mono" rows="2" spellcheck="false" bind:value={fields.exclusions}></textarea>
      </Field>
      {#each fields.exceptions ?? [] as exception, i (exception)}
        <div class="row small">
          <p class="grow">Except {exceptionText(exception)}</p>
          <button
            type="button"
            class="quiet"
            aria-label="Remove the exception for {exception.match}"
            onclick={() => fields.exceptions?.splice(i, 1)}
          >
            Remove
          </button>
        </div>
      {/each}
      {#if boundsExceptions}
        <p class="small dim">
          The repository and the time that you set are those of the new exceptions. The rule holds as before.
        </p>
      {/if}
      <Field label="Reason">
        <input placeholder="Shown on the card, and told to a refused agent" bind:value={fields.reason} />
      </Field>
      {#if fields.decision === 'ask'}
        <ApprovalLimits bind:limits={fields.limits} bind:personOnly={fields.person_only} />
      {/if}
    </div>
  </details>
</Dialog>

<style>
  @media (min-width: 560px) {
    .lead {
      grid-template-columns: 2fr 3fr 5fr;
    }
  }
  @media (max-width: 559px) {
    .lead > :global(:last-child) {
      grid-column: 1 / -1;
    }
  }
  details > .stack {
    margin-top: 12px;
  }
  textarea {
    resize: vertical;
  }
</style>
