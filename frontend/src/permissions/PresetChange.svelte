<script lang="ts">
  import { ArrowRight } from '@lucide/svelte';
  import { api } from '../lib/api';
  import { live } from '../lib/app.svelte';
  import { toast } from '../lib/toast.svelte';
  import { count } from '../lib/words';
  import Notice from '../ui/Notice.svelte';
  import Section from '../ui/Section.svelte';
  import Verdict from '../ui/Verdict.svelte';
  import PresetCards from './PresetCards.svelte';

  const presets = live(api.Presets);
  const current = $derived(presets.value?.find((preset) => preset.current)?.id ?? '');
  let picked = $derived(current);
  const preview = $derived(presets.value?.find((preset) => preset.id === picked && !preset.current));
  const changes = $derived(preview?.examples?.filter((example) => example.before !== example.after) ?? []);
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
      <div class="row wrap">
        <p class="dim grow">
          {count(preview.gained?.length ?? 0, 'rule')} added, {preview.lost?.length ?? 0} dropped
        </p>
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
</style>
