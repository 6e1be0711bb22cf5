<script lang="ts">
  import { api } from '../lib/api';
  import { live } from '../lib/app.svelte';
  import type { Kind } from '../lib/bindings';
  import { capital, decisions, entries, folderName, kinds, targets } from '../lib/words';
  import FolderInput from '../ui/FolderInput.svelte';
  import Highlighted from '../ui/Highlighted.svelte';
  import Notice from '../ui/Notice.svelte';
  import Section from '../ui/Section.svelte';
  import Verdict from '../ui/Verdict.svelte';

  let kind = $state<Kind>('bash');
  let text = $state('');
  let dir = $state('');
  const tried = live(async () => (text.trim() ? api.Try({ kind, text, dir }) : undefined));
</script>

<Section title="Try a call" about="See what would happen, and why. Nothing runs.">
  <div class="row wrap">
    <select aria-label="Kind of call" bind:value={kind}>
      {#each entries(kinds) as [value, title] (value)}<option {value}>{title}</option>{/each}
    </select>
    <input
      class="mono call"
      aria-label="Call to try"
      placeholder={targets[kind]}
      spellcheck="false"
      bind:value={text}
    />
    <FolderInput
      aria-label="Folder"
      style="flex: 1 1 140px"
      placeholder={tried.value && !dir ? `In ${folderName(tried.value.dir)}` : 'Latest repository'}
      unchecked
      bind:value={dir}
    />
  </div>
  <Notice text={tried.error} />
  <div aria-live="polite">
    {#if tried.value}
      <ul class="panel rows">
        <li class="row whole">
          <Verdict decision={tried.value.decision} />
          <pre class="grow"><Highlighted segments={tried.value.segments} /></pre>
        </li>
        {#each tried.value.others as { agent, decision } (agent)}
          <li class="dim">That is for {tried.value.agent}. For {agent}: {decisions[decision]}.</li>
        {/each}
        {#each tried.value.parts as part, i (i)}
          <li class="row">
            <Verdict decision={part.decision} />
            <p class="grow">
              {capital(part.what)}{part.via ? ` (in ${part.via})` : ''}
              <span class="dim">{part.reason ? `· ${part.reason}` : ''}</span>
            </p>
            <span class="dim small rule">{part.saved ? 'saved action' : tried.value.titles?.[i]}</span>
          </li>
        {/each}
        {#each tried.value.consequences as consequence, i (i)}<li class="dim">
            {capital(consequence)}
          </li>{/each}
      </ul>
    {/if}
  </div>
</Section>

<style>
  .call {
    flex: 3 1 200px;
  }
  ul {
    overflow: hidden;
  }
  div:empty {
    position: absolute;
  }
  .rule {
    max-width: 30%;
    text-align: right;
  }
  .whole {
    background: var(--sunken);
  }
</style>
