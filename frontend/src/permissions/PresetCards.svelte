<!-- @component The presets side by side, as one choice. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { ManagePreset } from '../lib/bindings';
  import { capital } from '../lib/words';

  interface Props {
    presets: ManagePreset[];
    picked: string;
    /** What stands at the foot of each card. */
    foot?: Snippet<[ManagePreset]>;
  }
  let { presets, picked = $bindable(), foot }: Props = $props();
</script>

<div role="radiogroup" aria-label="Preset">
  {#each presets as preset (preset.id)}
    <label class={['panel stack', { picked: picked === preset.id }]}>
      <span class="row">
        <input
          type="radio"
          name="preset"
          value={preset.id}
          disabled={!!preset.forbidden}
          bind:group={picked}
        />
        <strong>{preset.title}</strong>
      </span>
      <span class="dim small about">{preset.forbidden ? capital(preset.forbidden) : preset.about}</span>
      {@render foot?.(preset)}
    </label>
  {/each}
</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(4, 1fr);
    gap: 10px;
  }
  @media (max-width: 700px) {
    div {
      grid-template-columns: 1fr 1fr;
    }
  }
  label {
    gap: 6px;
    padding: 12px;
    cursor: pointer;
  }
  .picked {
    border-color: var(--accent);
    box-shadow: 0 0 0 1px var(--accent);
  }
  strong {
    font-weight: 600;
  }
  .about {
    flex: 1;
  }
</style>
