<!-- @component The presets, each with what it would have made of the person's past sessions. -->
<script lang="ts">
  import type { ManageForcedGit, ManagePreset, ReplayReport } from '../lib/bindings';
  import type { Query } from '../lib/query.svelte';
  import { capital, count, number } from '../lib/words';
  import ForcedGitSwitch from '../permissions/ForcedGitSwitch.svelte';
  import PresetCards from '../permissions/PresetCards.svelte';
  import Notice from '../ui/Notice.svelte';
  import Progress from '../ui/Progress.svelte';
  import Section from '../ui/Section.svelte';
  import Verdict from '../ui/Verdict.svelte';

  interface Props {
    presets: ManagePreset[];
    replay: Query<ReplayReport | null>;
    picked: string;
    forcedGit: ManageForcedGit | undefined;
    forcedGitSetting: string;
  }
  let { presets, replay, picked = $bindable(), forcedGit, forcedGitSetting = $bindable() }: Props = $props();

  const report = $derived(replay.value?.calls ? replay.value : undefined);
  const resultOf = (id: string) => report?.results?.find((result) => result.id === id);
  const worst = $derived(resultOf(picked)?.worst?.slice(0, 4) ?? []);
  const forcedGitNote = $derived.by(() => {
    const refused = resultOf(picked)?.forced_git;
    if (refused === undefined || forcedGit?.setting !== 'deny') return '';
    return `With this off, ${refused ? number(refused) : 'none'} of your past calls would have been refused as forced git.`;
  });
</script>

<PresetCards {presets} bind:picked>
  {#snippet foot(preset)}
    {const result = $derived(resultOf(preset.id))}
    {#if result}
      <span class="result">
        <strong class="numbers">{count(result.asked, 'ask')}</strong>
        <span class="dim small">{number(result.allowed)} run, {number(result.denied)} refused</span>
      </span>
    {/if}
  {/snippet}
</PresetCards>
{#if report}
  <p class="dim small">
    The counts replay your own past work: {count(report.calls, 'call')} in {count(
      report.sessions,
      'session',
    )}. Nothing was run.
    {report.skipped_count ? `${count(report.skipped_count, 'transcript')} could not be read whole.` : ''}
  </p>
{:else if replay.error}
  <Notice tone="warning" text="Your past sessions could not be replayed: {replay.error}" />
{:else if !replay.value}
  <Progress label="Replaying your past sessions" />
{/if}
{#if forcedGit}
  <ForcedGitSwitch
    {forcedGit}
    setting={forcedGitSetting}
    note={forcedGitNote}
    onchange={(setting) => (forcedGitSetting = setting)}
  />
{/if}
{#if worst.length}
  <Section title="What it would have stopped">
    <ul class="panel rows">
      {#each worst as stop (stop.id)}
        <li class="row">
          <Verdict decision={stop.decision} />
          <div class="grow">
            <p class="mono clip"><bdo dir="ltr">{stop.examples?.[0]?.text}</bdo></p>
            <p class="dim small">{capital(stop.reason)}</p>
          </div>
          <span class="dim small numbers">{count(stop.count, 'call')}</span>
        </li>
      {/each}
    </ul>
  </Section>
{/if}
<ul class="panel padded examples">
  {#each presets.find(({ id }) => id === picked)?.examples as example (example.label)}
    <li class="row"><Verdict decision={example.after} />{example.label}</li>
  {/each}
</ul>

<style>
  .result {
    display: grid;
    padding-top: 8px;
    border-top: 1px solid var(--line);
  }
  strong {
    font-size: 16px;
    font-weight: 600;
  }
  .examples {
    columns: 2 260px;
  }
  .examples li {
    padding: 3px 0;
    break-inside: avoid;
  }
</style>
