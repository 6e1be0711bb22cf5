<script lang="ts">
  import { api } from '../lib/api';
  import { app } from '../lib/app.svelte';
  import type { Decision, PolicyRule, Restored, Row } from '../lib/bindings';
  import { Task } from '../lib/query.svelte';
  import { clock, day, moment, span } from '../lib/time';
  import { capital, count, folderName, lifetimes } from '../lib/words';
  import RuleEditor from '../permissions/RuleEditor.svelte';
  import Notice from '../ui/Notice.svelte';
  import Progress from '../ui/Progress.svelte';
  import Verdict from '../ui/Verdict.svelte';
  import { deciders } from './filters';

  const { row, open, toggle }: { row: Row; open: boolean; toggle: () => void } = $props();

  const outcomes: Record<Decision, string> = {
    allow: 'Allowed',
    ask: 'Asked',
    deny: 'Denied',
    none: 'Passed',
  };
  const drafting = new Task();
  const restoring = new Task();
  let draft = $state.raw<PolicyRule>();
  let restored = $state.raw<Restored>();

  const check = $derived(row.ask?.check);
  const facts = $derived(
    Object.entries({
      Why: capital(row.reason ?? (row.by === 'rules' && !row.rules ? 'no rule covers it' : '')),
      Answered: row.ask?.at_prompt && 'In the agent’s own prompt',
      Answer: row.ask?.words,
      Saved: row.ask?.lifetime !== 'once' && row.ask?.lifetime && lifetimes[row.ask.lifetime],
      Rules: row.titles?.join('; '),
      Checker:
        check &&
        `${check.allowed ? 'Let it run' : 'Asked you'}: ${check.reason} ` +
          (check.cached
            ? '(from its cache)'
            : `(${check.model ?? 'no model'}, ${check.ms} ms, ${count(check.input_tokens + check.output_tokens, 'token')})`),
      Supervisor: row.ask?.supervisor,
      Waited: row.ask && span(row.ask.waited_ms),
      When: `${day(row.time)}, ${clock(row.time)}`,
      Who: `${app.agentTitle(row.agent)}, with ${row.tool}`,
      Where: row.dir,
    }).filter(([, text]) => text),
  );

  async function makeRule() {
    [draft] = (await api.Drafts(row.seq ?? 0)) ?? [];
  }
</script>

<li>
  <button class="line" aria-expanded={open} onclick={toggle}>
    <span class="verdict"><Verdict decision={row.decision} label={outcomes[row.decision]} /></span>
    <bdo dir="ltr" class="mono grow clip">{row.text}</bdo>
    {#if row.kept}<span class="tag">Kept</span>{/if}
    <span class="dim small clip place">{folderName(row.repository ?? '')}</span>
    <span class={['small clip by', { dim: row.by === 'rules' }]}>{deciders[row.by] ?? row.by}</span>
    <span class="dim small numbers time">{moment(row.time)}</span>
  </button>
  {#if open}
    <div class="stack details">
      <pre><bdo dir="ltr">{row.text}</bdo></pre>
      <dl>
        {#each facts as [name, text] (name)}
          <dt class="dim">{name}</dt>
          <dd class="grow">{text}</dd>
        {/each}
      </dl>
      <div class="row wrap">
        <button onclick={() => drafting.run(makeRule)}>Make a rule from this</button>
        {#if row.kept}
          <button onclick={() => restoring.run(async () => (restored = await api.Restore(row.undo ?? '')))}>
            Restore {row.kept}
          </button>
        {/if}
      </div>
      {#if restoring.busy}<Progress label="Restoring" />{/if}
      <Notice text={restoring.error || drafting.error} />
      {#if restored}
        <Notice
          tone={restored.failed ? 'error' : 'info'}
          text={[restored.summary, ...(restored.details ?? [])].join('\n')}
        />
      {/if}
    </div>
  {/if}
</li>

{#if draft}<RuleEditor rule={draft} onclose={() => (draft = undefined)} />{/if}

<style>
  li:not(:first-child) {
    border-top: 1px solid var(--line);
  }
  .line {
    width: 100%;
    min-height: 38px;
    gap: 12px;
    border: 0;
    border-radius: 0;
    font-weight: 400;
    text-align: left;
    outline-offset: -2px;
  }
  .verdict {
    display: grid;
    width: 60px;
  }
  .place {
    width: 72px;
  }
  .by {
    width: 76px;
  }
  .time {
    width: 40px;
    text-align: right;
  }
  .details {
    padding: 4px 14px 16px;
  }
  pre {
    padding: 10px 12px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 3px 18px;
  }
  @media (max-width: 620px) {
    .place {
      display: none;
    }
    .by {
      width: auto;
    }
  }
</style>
