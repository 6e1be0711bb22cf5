<script lang="ts">
  import { Plus } from '@lucide/svelte';
  import { api } from '../lib/api';
  import { live } from '../lib/app.svelte';
  import type { Fallback, ManageRule, PolicyRule } from '../lib/bindings';
  import { toast } from '../lib/toast.svelte';
  import { entries, fallbacks, kinds } from '../lib/words';
  import Dialog from '../ui/Dialog.svelte';
  import Empty from '../ui/Empty.svelte';
  import Field from '../ui/Field.svelte';
  import Section from '../ui/Section.svelte';
  import Verdict from '../ui/Verdict.svelte';
  import RuleEditor from './RuleEditor.svelte';
  import RuleGroup from './RuleGroup.svelte';
  import RuleText from './RuleText.svelte';

  const overview = live(api.Rules);
  let search = $state('');
  let editing = $state.raw<PolicyRule>();
  let removing = $state.raw<ManageRule>();
  let resetting = $state(false);

  const blank: PolicyRule = { id: '', kind: 'bash', match_type: 'prefix', decision: 'allow' };

  function matches(rule: ManageRule): boolean {
    const { id, kind, match, decision, reason, title, group } = rule;
    const all = [id, kind, match, decision, reason, title.words, group].join(' ').toLowerCase();
    return search
      .toLowerCase()
      .split(/\s+/)
      .every((word) => all.includes(word));
  }

  const rules = $derived((overview.value?.rules ?? []).filter(matches));
  const removed = $derived((overview.value?.removed ?? []).filter(matches));
  const groups = $derived([...new Set([...rules, ...removed].map((rule) => rule.group))]);

  const edit = (id: string) => toast.report(api.RuleToEdit(id).then((rule) => (editing = rule)));

  async function setUnmatched(kind: keyof typeof kinds, select: HTMLSelectElement) {
    const saved = await toast.report(api.SetUnmatched(kind, select.value as Fallback));
    if (!saved) select.value = overview.value?.unmatched[kind] ?? '';
  }
</script>

<Section title="Rules" about="Deny beats ask, and ask beats allow. Order never matters.">
  {#snippet tools()}
    <input type="search" aria-label="Search rules" placeholder="Search rules" bind:value={search} />
    <button onclick={() => (editing = blank)}><Plus size={14} />Add a rule</button>
  {/snippet}
  {#if groups.length}
    <div class="panel">
      {#each groups as group (group)}
        <RuleGroup
          title={group}
          rules={rules.filter((rule) => rule.group === group)}
          removed={removed.filter((rule) => rule.group === group)}
          searched={!!search.trim()}
          {edit}
          remove={(rule) => (removing = rule)}
        />
      {/each}
    </div>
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
  .fields {
    grid-template-columns: repeat(auto-fit, minmax(84px, 1fr));
  }
</style>
