<script lang="ts">
  import type { Interruption } from '../lib/bindings';
  import { number } from '../lib/words';

  const { rules, pick }: { rules: Interruption[]; pick: (rule: Interruption) => void } = $props();
</script>

<section class="panel padded" aria-labelledby="interruptions">
  <h2 id="interruptions">Rules that interrupt most</h2>
  {#each rules as rule (rule.id)}
    <button class="quiet" onclick={() => pick(rule)}>
      <span class="grow clip name" title={rule.title}>{rule.title}</span>
      <span class="numbers">{number(rule.asked + rule.denied)}</span>
    </button>
  {:else}
    <p class="dim">No rule has asked or refused.</p>
  {/each}
</section>

<style>
  section {
    display: flex;
    flex: 1 1 220px;
    flex-direction: column;
    min-width: 0;
  }
  h2 {
    margin-bottom: 8px;
  }
  button {
    margin: 0 -8px;
    font-weight: 400;
    text-align: left;
  }
  .name {
    color: var(--text);
  }
</style>
