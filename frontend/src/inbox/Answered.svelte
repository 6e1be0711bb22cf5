<!-- @component The asks that a supervisor or the checker answered, so that they never needed the person. -->
<script lang="ts">
  import { app } from '../lib/app.svelte';
  import { since } from '../lib/time';
  import { capital } from '../lib/words';
  import Section from '../ui/Section.svelte';
  import Verdict from '../ui/Verdict.svelte';

  const answered = $derived(app.inbox.answered?.slice(0, 5) ?? []);
</script>

{#if answered.length}
  <Section title="Answered for you">
    <ul class="panel rows">
      {#each answered as ask (ask.id)}
        <li class="row">
          <div class="grow">
            <p class="mono clip"><bdo dir="ltr">{ask.text}</bdo></p>
            <p class="dim small">
              {capital(ask.by)}
              {ask.supervisor} · {since(ask.time)} ago{ask.reason ? ` · ${ask.reason}` : ''}
            </p>
          </div>
          <Verdict decision={ask.decision} />
        </li>
      {/each}
    </ul>
  </Section>
{/if}

<style>
  ul {
    background: none;
  }
</style>
