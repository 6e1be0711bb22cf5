<script lang="ts">
  import { api } from '../lib/api';
  import { live } from '../lib/app.svelte';
  import type { PolicyRule } from '../lib/bindings';
  import { toast } from '../lib/toast.svelte';
  import { folderName } from '../lib/words';
  import RuleEditor from '../permissions/RuleEditor.svelte';
  import TeamStarter from '../permissions/TeamStarter.svelte';
  import Empty from '../ui/Empty.svelte';
  import FolderForm from '../ui/FolderForm.svelte';
  import Notice from '../ui/Notice.svelte';
  import Page from '../ui/Page.svelte';
  import Section from '../ui/Section.svelte';
  import WorktreeRules from './WorktreeRules.svelte';

  let named = $state('');
  const repositories = live(() => api.Repositories(named));
  let adding = $state.raw<PolicyRule>();
  let drafting = $state('');

  const teamRule = (repository: string): PolicyRule => ({
    id: '',
    kind: 'bash',
    match_type: 'prefix',
    decision: 'ask',
    source: 'repository',
    repository,
  });

  function closeDialog() {
    [adding, drafting] = [undefined, ''];
    void repositories.reload();
  }

  function look(folder: string) {
    if (folder === named) void repositories.reload();
    named = folder;
  }

  const change = (work: Promise<void>, done: string) => toast.report(work, done).then(repositories.reload);
</script>

<Page title="Repositories">
  <div class="stack">
    <p class="dim">
      A repository can carry its team’s rules in <code>.sayso/</code>. Its asks and denies always hold. Its
      allows and checks count only once you trust them, and only until they change.
    </p>
    <FolderForm placeholder="A repository’s folder" onpick={look} />
    <Notice text={repositories.error} />
  </div>
  {#each repositories.value as { id, dir, worktrees, limited, problem } (id)}
    <Section title={folderName(id)} about={id}>
      {#snippet tools()}
        {#if worktrees?.some((review) => review.trusted)}
          <button onclick={() => change(api.Distrust(dir), 'No longer trusted.')}>Stop trusting</button>
        {/if}
        <button onclick={() => (drafting = dir)}>Draft rules</button>
        <button onclick={() => (adding = teamRule(dir))}>Add a rule</button>
      {/snippet}
      <Notice text={problem} />
      {#if limited && worktrees?.length}
        <Notice
          tone="info"
          text="Your organization limits the presets, so allows and checks do not count, trusted or not."
        />
      {/if}
      {#each worktrees as review (review.id)}
        <WorktreeRules
          {dir}
          {review}
          isLinked={review.id !== id}
          trust={() => change(api.Trust(dir, review.untrusted), 'Trusted, until the files change.')}
        />
      {:else}
        {#if !problem}<Empty>This repository has no rules of its own.</Empty>{/if}
      {/each}
    </Section>
  {:else}
    {#if repositories.value}<Empty>
        None of the repositories in which agents lately worked has rules of its own. Name one above to draft
        them.
      </Empty>{/if}
  {/each}
</Page>

{#if adding}<RuleEditor rule={adding} onclose={closeDialog} />{/if}
{#if drafting}<TeamStarter dir={drafting} onclose={closeDialog} />{/if}
