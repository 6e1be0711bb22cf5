<!-- @component The rules under one heading. The preset's groups start folded, since they are the same for everyone. -->
<script lang="ts">
  import { ChevronRight, Pencil, Trash2, Undo2 } from '@lucide/svelte';
  import { api } from '../lib/api';
  import type { ManageRule } from '../lib/bindings';
  import { toast } from '../lib/toast.svelte';
  import { capital, count } from '../lib/words';
  import Verdict from '../ui/Verdict.svelte';
  import RuleText from './RuleText.svelte';

  interface Props {
    title: string;
    rules: ManageRule[];
    removed: ManageRule[];
    searched: boolean;
    edit: (id: string) => void;
    remove: (rule: ManageRule) => void;
  }
  const { title, rules, removed, searched, edit, remove }: Props = $props();

  const pageSize = 100;
  let limit = $state(pageSize);
  const startsOpen = $derived(searched || rules.some((rule) => rule.source !== 'preset'));
  let open = $derived(startsOpen);

  const summary = $derived(
    [
      count(rules.length, 'rule'),
      rules.some((rule) => rule.changed) && `${rules.filter((rule) => rule.changed).length} edited`,
      removed.length && `${removed.length} removed`,
    ]
      .filter(Boolean)
      .join(' · '),
  );

  const nameOf = (rule: ManageRule) => rule.title.code ?? capital(rule.title.words);
  const restore = (id: string) => toast.report(api.RestoreRule(id), 'The rule is as the preset has it.');
</script>

<details bind:open>
  <summary class="row">
    <ChevronRight size={14} />
    <strong class="grow">{title}</strong>
    <span class="small">{summary}</span>
  </summary>
  <ul class="rows">
    {#each rules.slice(0, limit) as rule, i (`${i} ${rule.id}`)}
      <li class="row">
        <Verdict decision={rule.decision} />
        <RuleText {rule} />
        <p class="dim small numbers">{rule.changed ? 'edited · ' : ''}{count(rule.hits, 'hit')}</p>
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
            onclick={() => remove(rule)}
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
    {#if rules.length > limit}
      <li><button onclick={() => (limit += pageSize)}>Show more rules</button></li>
    {/if}
  </ul>
</details>

<style>
  details:not(:first-child),
  ul {
    border-top: 1px solid var(--line);
  }
  summary {
    width: auto;
    padding: 10px 14px;
    outline-offset: -2px;
    list-style: none;
  }
  summary::-webkit-details-marker {
    display: none;
  }
  [open] summary :global(svg) {
    rotate: 90deg;
  }
  strong {
    color: var(--text);
    font-weight: 550;
  }
  li {
    gap: 12px;
  }
  .quiet + .quiet {
    margin: 0 -6px 0 -12px;
  }
</style>
