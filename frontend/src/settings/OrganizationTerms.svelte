<!-- @component Terms under their topics. Those of a preview say how they changed. -->
<script lang="ts">
  import type { OrgTerm } from '../lib/bindings';
  import Verdict from '../ui/Verdict.svelte';

  const { terms }: { terms: (OrgTerm & { change?: string })[] } = $props();
  const topics = $derived(
    terms.map((term) => term.topic).filter((topic, i, all) => all.indexOf(topic) === i),
  );
</script>

<dl class="panel padded">
  {#each topics as topic (topic)}
    <dt class="dim">{topic}</dt>
    {#each terms.filter((term) => term.topic === topic) as { text, change }, i (i)}
      <dd class="row">
        <svelte:element
          this={change === 'removed' ? 'del' : 'span'}
          class={['grow', { mono: topic === 'Denied' }]}
        >
          <bdo dir="ltr">{text}</bdo>
        </svelte:element>
        {#if change}<Verdict decision={change === 'added' ? 'ask' : 'none'} label={change} />{/if}
      </dd>
    {/each}
  {/each}
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: auto minmax(0, 1fr);
    gap: 4px 20px;
  }
  dd {
    grid-column: 2;
  }
  del {
    color: var(--dim);
  }
</style>
