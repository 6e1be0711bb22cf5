<!-- @component What a rule would do, from the real engine, while it is typed. -->
<script lang="ts">
  import { api } from '../lib/api';
  import type { ManageOffer, PolicyRule } from '../lib/bindings';
  import { Query } from '../lib/query.svelte';
  import Notice from '../ui/Notice.svelte';
  import Verdict from '../ui/Verdict.svelte';
  import Impact from './Impact.svelte';

  interface Props {
    /** Undefined while there is too little to try. */
    rule: PolicyRule | undefined;
    take: (offer: ManageOffer) => void;
  }
  const { rule, take }: Props = $props();

  /** The history is tried only once the typing pauses for this many milliseconds. */
  const pause = 200;

  const preview = new Query(async () => rule && api.PreviewRule(rule));
  const tried = new Query(async () => {
    const typed = rule;
    await new Promise((resolve) => setTimeout(resolve, pause));
    return typed && typed === rule ? { typed, impact: await api.RuleImpact(typed) } : undefined;
  });
  const impact = $derived(tried.value?.typed === rule ? tried.value?.impact : undefined);
  const matched = $derived(preview.value?.samples?.filter((sample) => sample.matches) ?? []);
  const missed = $derived(preview.value?.samples?.filter((sample) => !sample.matches) ?? []);
</script>

<section class="stack" aria-label="What this rule does">
  {#if preview.value?.problem}
    {const fix = $derived(preview.value.fix)}
    <Notice tone="warning" text="{preview.value.problem}." />
    {#if fix}<div><button type="button" onclick={() => take(fix)}>{fix.label}</button></div>{/if}
  {:else if preview.value}
    <p class="sentence" aria-live="polite">{preview.value.sentence}</p>
    <Notice tone="warning" text={preview.value.warning} />
    {#each preview.value.notes as note (note)}<Notice tone="info" text={note} />{/each}
    <div class="samples">
      {#if matched.length}
        <span class="dim small">Matches</span>
        <ul aria-label="Matches">
          {#each matched as { text, decision }, i (i)}
            <li class="row"><bdo dir="ltr" class="mono grow">{text}</bdo><Verdict {decision} /></li>
          {/each}
        </ul>
      {/if}
      {#if missed.length}
        <span class="dim small">Leaves alone</span>
        <ul aria-label="Leaves alone">
          {#each missed as { text, decision }, i (i)}
            <li class="row">
              <bdo dir="ltr" class="mono grow dim">{text}</bdo>
              {#if decision === 'ask' || decision === 'deny'}
                <span class="dim small">{decision === 'ask' ? 'asks' : 'denied'} anyway</span>
              {/if}
            </li>
          {/each}
        </ul>
      {/if}
    </div>
    {#if preview.value.offers?.length}
      <div class="row wrap">
        {#each preview.value.offers as offer (offer.label)}
          <button type="button" class="small" onclick={() => take(offer)}>{offer.label}</button>
        {/each}
      </div>
    {/if}
    <Impact {impact} error={tried.error} />
  {:else}
    <p class="dim">{preview.error || 'As you type, this shows what the rule would do. Nothing runs.'}</p>
  {/if}
</section>

<style>
  section {
    gap: 10px;
    padding: 14px;
    border-radius: var(--radius);
    background: var(--sunken);
  }
  /* The preview grows and shrinks, and the fields above it must not move. */
  :global(dialog:has([aria-label='What this rule does'])) {
    max-height: calc(100vh - 48px);
    margin-top: 32px !important;
  }
  .sentence {
    font-weight: 550;
    overflow-wrap: anywhere;
  }
  .samples {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: baseline;
    gap: 6px 14px;
  }
  .samples:empty {
    display: none;
  }
  li {
    min-height: 22px;
  }
  button.small {
    min-height: 26px;
    font-size: 12px;
  }
</style>
