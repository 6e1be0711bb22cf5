<script lang="ts">
  import { api } from '../lib/api';
  import { live } from '../lib/app.svelte';
  import { toast } from '../lib/toast.svelte';
  import { folderName } from '../lib/words';
  import RuleText from '../permissions/RuleText.svelte';
  import Empty from '../ui/Empty.svelte';
  import FolderForm from '../ui/FolderForm.svelte';
  import Notice from '../ui/Notice.svelte';
  import Page from '../ui/Page.svelte';
  import Section from '../ui/Section.svelte';
  import Verdict from '../ui/Verdict.svelte';

  let named = $state('');
  const repositories = live(() => api.Repositories(named));

  const change = (work: Promise<void>, done: string) => toast.report(work, done).then(repositories.reload);
</script>

<Page title="Repositories">
  <div class="stack">
    <p class="dim">
      A repository can carry its team’s rules in <code>.sayso/</code>. Its asks and denies always hold. Its
      allows and checks count only once you trust them, and only until they change.
    </p>
    <FolderForm placeholder="A repository’s folder" onpick={(folder) => (named = folder)} />
    <Notice text={repositories.error} />
  </div>
  {#each repositories.value as { id, dir, files, untrusted, problem } (id)}
    <Section title={folderName(id)} about={id}>
      {#snippet tools()}
        {#if untrusted?.length}
          <button
            class="primary"
            onclick={() => change(api.Trust(dir, untrusted), 'Trusted, until the files change.')}
          >
            Trust these allows and checks
          </button>
        {:else if files?.some((file) => file.trusted)}
          <button onclick={() => change(api.Distrust(dir), 'No longer trusted.')}>Stop trusting</button>
        {/if}
      {/snippet}
      <Notice text={problem} />
      {#if files?.length}
        <ul class="panel rows">
          {#each files as file (file.id)}
            {const waits = $derived(file.trusted ? '' : 'waits for trust')}
            {#each file.rules as rule, i (i)}
              <li class="row">
                <Verdict decision={rule.decision} />
                <RuleText {rule} />
                {#if waits && rule.decision === 'allow'}<span class="tag">{waits}</span>{/if}
              </li>
            {/each}
            {#each file.checks as check, i (i)}
              <li class="row">
                <Verdict decision="allow" label="Check" />
                <pre class="grow"><bdo dir="ltr">{check}</bdo></pre>
                {#if waits}<span class="tag">{waits}</span>{/if}
              </li>
            {/each}
          {/each}
        </ul>
      {:else if !problem}
        <Empty>This repository has no rules of its own.</Empty>
      {/if}
    </Section>
  {:else}
    {#if repositories.value}<Empty>
        None of the repositories in which agents lately worked has rules of its own.
      </Empty>{/if}
  {/each}
</Page>
