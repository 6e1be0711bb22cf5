<script lang="ts">
  import { ArrowRight } from '@lucide/svelte';
  import { api } from '../lib/api';
  import { live } from '../lib/app.svelte';
  import { Query } from '../lib/query.svelte';
  import { toast } from '../lib/toast.svelte';
  import Notice from '../ui/Notice.svelte';
  import Section from '../ui/Section.svelte';
  import Verdict from '../ui/Verdict.svelte';
  import Impact from './Impact.svelte';
  import PresetCards from './PresetCards.svelte';

  const presets = live(api.Presets);
  const current = $derived(presets.value?.find((preset) => preset.current)?.id ?? '');
  let picked = $derived(current);
  const preview = $derived(presets.value?.find((preset) => preset.id === picked && !preset.current));
  const changes = $derived(preview?.examples?.filter((example) => example.before !== example.after) ?? []);
  const previewed = $derived(preview?.id);
  const tried = new Query(async () => {
    const id = previewed;
    return id ? { id, impact: await api.PresetImpact(id) } : undefined;
  });
  const impact = $derived(tried.value?.id === previewed ? tried.value?.impact : undefined);
</script>

<Section title="Preset" about="A preset is a set of ordinary rules. Changing it keeps your own.">
  <Notice text={presets.error} />
  <PresetCards presets={presets.value ?? []} bind:picked>
    {#snippet foot(preset)}
      {#if preset.current}<span class="small current">In use</span>{/if}
    {/snippet}
  </PresetCards>
  {#if preview}
    <div class="panel padded stack">
      <h3>What {preview.title} would change</h3>
      <ul class="stack changes">
        {#each changes as example (example.label)}
          <li class="row">
            <Verdict decision={example.before} />
            <ArrowRight size={13} aria-label="becomes" />
            <Verdict decision={example.after} />
            <span class="grow">{example.label}</span>
          </li>
        {/each}
      </ul>
      <Impact {impact} error={tried.error} />
      <div class="row wrap buttons">
        <button onclick={() => (picked = current)}>Cancel</button>
        <button
          class="primary"
          onclick={() => toast.report(api.SetPreset(picked), `The preset is now ${preview.title}.`)}
        >
          Use {preview.title}
        </button>
      </div>
    </div>
  {/if}
</Section>

<style>
  .current {
    color: var(--accent-text);
    font-weight: 550;
  }
  .changes {
    gap: 6px;
  }
  .buttons {
    justify-content: flex-end;
  }
</style>
