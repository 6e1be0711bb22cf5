<script lang="ts">
  import { Pencil, Plus, Trash2, Undo2 } from '@lucide/svelte';
  import { api } from '../lib/api';
  import { app, live } from '../lib/app.svelte';
  import type { Fallback, Kind, PolicyRule } from '../lib/bindings';
  import { toast } from '../lib/toast.svelte';
  import { count, entries, fallbacks, kinds } from '../lib/words';
  import Dialog from '../ui/Dialog.svelte';
  import Empty from '../ui/Empty.svelte';
  import Field from '../ui/Field.svelte';
  import Section from '../ui/Section.svelte';
  import Verdict from '../ui/Verdict.svelte';
  import RuleEditor from './RuleEditor.svelte';
  import RuleText from './RuleText.svelte';

  const overview = live(api.Rules);
  let search = $state('');
  let editing = $state.raw<PolicyRule>();
  let removing = $state.raw<PolicyRule>();
  let resetting = $state(false);

  const blank: PolicyRule = { id: '', kind: 'bash', match_type: 'prefix', decision: 'allow' };
  const sources: Record<string, string> = { user: 'yours' };
  const pageSize = 100;
  let limit = $state(pageSize);

  function matches(rule: PolicyRule): boolean {
    const { id, kind, match, match_type, decision, source = '', reason } = rule;
    const text = [
      id,
      kind,
      match,
      match_type,
      app.classAbout(match_type),
      decision,
      source,
      sources[source],
      reason,
    ];
    const all = text.join(' ').toLowerCase();
    return search
      .toLowerCase()
      .split(/\s+/)
      .every((word) => all.includes(word));
  }

  // The preset's rules come last, since they are many and the same for everyone.
  const rules = $derived(
    (overview.value?.rules ?? [])
      .filter(matches)
      .sort((a, b) => +(a.source === 'preset') - +(b.source === 'preset')),
  );
  const removed = $derived((overview.value?.removed ?? []).filter(matches));

  const nameOf = (rule: PolicyRule) => rule.match ?? rule.id;
  const edit = (id: string) => toast.report(api.RuleToEdit(id).then((rule) => (editing = rule)));
  const restore = (id: string) => toast.report(api.RestoreRule(id), 'The rule is as the preset has it.');

  async function setUnmatched(kind: Kind, select: HTMLSelectElement) {
    const saved = await toast.report(api.SetUnmatched(kind, select.value as Fallback));
    if (!saved) select.value = overview.value?.unmatched[kind] ?? '';
  }
</script>

<Section title="Rules" about="Deny beats ask, and ask beats allow. Order never matters.">
  {#snippet tools()}
    <input type="search" aria-label="Search rules" placeholder="Search rules" bind:value={search} />
    <button onclick={() => (editing = blank)}><Plus size={14} />Add a rule</button>
  {/snippet}
  {#if rules.length || removed.length}
    <ul class="panel rows">
      {#each rules.slice(0, limit) as rule, i (`${i} ${rule.id}`)}
        <li class="row">
          <Verdict decision={rule.decision} />
          <RuleText {rule} />
          <p class="dim small numbers facts">
            {sources[rule.source ?? ''] ?? rule.source}{rule.changed ? ', edited' : ''}<br />{count(
              rule.hits,
              'hit',
            )}
          </p>
          {#if rule.changed}
            <button
              class="quiet"
              aria-label="Restore {nameOf(rule)}"
              title="Restore"
              onclick={() => restore(rule.id)}
            >
              <Undo2 size={14} />
            </button>
          {/if}
          {#if rule.editable}
            <button class="quiet" aria-label="Edit {nameOf(rule)}" title="Edit" onclick={() => edit(rule.id)}>
              <Pencil size={14} />
            </button>
            <button
              class="quiet"
              aria-label="Remove {nameOf(rule)}"
              title="Remove"
              onclick={() => (removing = rule)}
            >
              <Trash2 size={14} />
            </button>
          {/if}
        </li>
      {/each}
      {#each removed as rule (rule.id)}
        <li class="row">
          <span class="tag">Removed</span>
          <RuleText {rule} />
          <button aria-label="Restore {nameOf(rule)}" onclick={() => restore(rule.id)}>Restore</button>
        </li>
      {/each}
    </ul>
    {#if rules.length > limit}<button onclick={() => (limit += pageSize)}>Show more rules</button>{/if}
  {:else if overview.value}
    <Empty>No rule matches.</Empty>
  {/if}
</Section>

{#if overview.value}
  {const unmatched = $derived(overview.value.unmatched)}
  <Section title="When no rule matches">
    {#snippet tools()}
      <button class="danger" onclick={() => (resetting = true)}>Reset to the preset</button>
    {/snippet}
    <div class="panel padded fields">
      {#each entries(kinds) as [kind, title] (kind)}
        <Field label={title}>
          <select value={unmatched[kind]} onchange={(event) => setUnmatched(kind, event.currentTarget)}>
            {#each entries(fallbacks) as [value, label] (value)}<option {value}>{label}</option>{/each}
          </select>
        </Field>
      {/each}
    </div>
  </Section>
{/if}

{#if editing}<RuleEditor rule={editing} onclose={() => (editing = undefined)} />{/if}
{#if removing}
  {const rule = $derived(removing)}
  <Dialog
    title="Remove this rule?"
    action="Remove"
    submit={() => api.ForgetRule(rule.id)}
    onclose={() => (removing = undefined)}
  >
    <div class="row"><Verdict decision={rule.decision} /><RuleText {rule} /></div>
  </Dialog>
{/if}
{#if resetting}
  <Dialog title="Reset to the preset?" action="Reset" submit={api.Reset} onclose={() => (resetting = false)}>
    <p>This removes your own rules, your changes to the preset, and every saved action.</p>
  </Dialog>
{/if}

<style>
  li {
    gap: 12px;
  }
  .facts {
    text-align: right;
  }
  .quiet + .quiet {
    margin: 0 -6px 0 -12px;
  }
  .fields {
    grid-template-columns: repeat(auto-fit, minmax(84px, 1fr));
  }
</style>
