<!-- @component Picks how wide and how long an approval is, among what the rules permit. -->
<script lang="ts">
  import type { Lifetime, PolicyScope } from '../lib/bindings';
  import { heading, lifetimes as titles } from '../lib/words';
  import Field from './Field.svelte';

  interface Props {
    scopes: PolicyScope[];
    lifetimes: Lifetime[];
    maxMinutes?: number;
    placeIsFixed?: boolean;
    scope: string;
    lifetime: Lifetime;
    minutes: number;
    everywhere: boolean;
  }
  let {
    scopes,
    lifetimes,
    maxMinutes,
    placeIsFixed = false,
    scope = $bindable(),
    lifetime = $bindable(),
    minutes = $bindable(),
    everywhere = $bindable(),
  }: Props = $props();
</script>

<div class="fields">
  <Field label="How long">
    <select bind:value={lifetime}>
      {#each lifetimes as option (option)}<option value={option}>{titles[option]}</option>{/each}
    </select>
  </Field>
  {#if lifetime === 'time'}
    <Field label={maxMinutes ? `Minutes, at most ${maxMinutes}` : 'Minutes'}>
      <input type="number" required min="1" max={maxMinutes} bind:value={minutes} />
    </Field>
  {/if}
</div>
{#if lifetime !== 'once'}
  <fieldset>
    <legend class="small">What it covers</legend>
    {#each scopes as option (option.name)}
      <label class="row">
        <input type="radio" name="scope" value={option.name} bind:group={scope} />
        <span class="grow">{heading(option.label)}</span>
      </label>
    {/each}
  </fieldset>
  <label class="row">
    <input type="checkbox" disabled={placeIsFixed} bind:checked={everywhere} />In every repository
  </label>
{/if}

<style>
  legend {
    font-weight: 550;
  }
  fieldset label {
    margin-top: 6px;
  }
</style>
