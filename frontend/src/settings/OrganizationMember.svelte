<!-- @component The policies that bind the person, and joining and leaving. -->
<script lang="ts">
  import { api, messageOf } from '../lib/api';
  import { live } from '../lib/app.svelte';
  import type { MemberInvitation } from '../lib/bindings';
  import { Task } from '../lib/query.svelte';
  import { moment } from '../lib/time';
  import Dialog from '../ui/Dialog.svelte';
  import Empty from '../ui/Empty.svelte';
  import Field from '../ui/Field.svelte';
  import FolderForm from '../ui/FolderForm.svelte';
  import FolderInput from '../ui/FolderInput.svelte';
  import Notice from '../ui/Notice.svelte';
  import Section from '../ui/Section.svelte';
  import OrganizationTerms from './OrganizationTerms.svelte';

  const origins: Record<string, string> = {
    joined: 'joined',
    system: 'this machine',
    repository: 'repository',
  };

  let folder = $state('');
  let invitation = $state<MemberInvitation>();
  let leaving = $state(false);
  const status = live(() => api.Organization(folder));
  let folderProblem = $state('');
  const refresh = new Task();
  /** Most failures of a refresh show as the problem of their source already. */
  const refreshError = $derived(status.value?.sources?.some((source) => source.problem) ? '' : refresh.error);
  const joined = $derived(status.value?.sources?.some((source) => source.origin === 'joined'));

  /** A folder that is missing leaves the rest of the screen as it is. */
  async function look(typed: string) {
    folderProblem = await api.CheckFolder(typed).then(() => '', messageOf);
    folder = folderProblem ? '' : typed;
  }
</script>

<Section
  title="What binds you"
  about="While a policy binds you, neither your own settings nor a repository’s can loosen it."
>
  {#snippet tools()}
    {#if joined}
      <button onclick={() => refresh.run(() => api.RefreshOrganization().finally(status.reload))}>
        {refresh.busy ? 'Refreshing…' : 'Refresh'}
      </button>
      <button class="danger" onclick={() => (leaving = true)}>Leave</button>
    {:else}
      <button onclick={() => (invitation = { source: '', key: '', member: '', token: '' })}>
        Join an organization
      </button>
    {/if}
  {/snippet}
  <Notice text={status.error || refreshError} />
  {#if status.value?.sources?.length}
    <ul class="panel rows">
      {#each status.value.sources as source (source.id)}
        <li class="stack">
          <div class="row">
            <div class="grow">
              <h3>{source.organization}</h3>
              <p class="dim small">{source.id}</p>
              <p class="dim small">
                You are {source.member}{source.issued &&
                  ` · signed ${moment(source.issued)}`}{source.checked &&
                  ` · checked ${moment(source.checked)}`}
              </p>
            </div>
            <span class="tag">{origins[source.origin]}</span>
          </div>
          <Notice text={source.problem} />
        </li>
      {/each}
    </ul>
    <OrganizationTerms terms={status.value.terms ?? []} />
  {:else if status.value}
    <Empty>No organization binds you{folder && ' there'}.</Empty>
  {/if}
  {#each status.value?.collectors as { id, problem, delivered } (id)}
    <Notice
      tone={problem ? 'warning' : 'info'}
      text={problem ?? `Decisions are exported to ${id}${delivered ? `, last ${moment(delivered)}` : ''}.`}
    />
  {/each}
  <FolderForm placeholder="A repository’s folder, to add its own policy" onpick={look} />
  <Notice text={folderProblem} />
</Section>

{#if invitation}
  {const given = $derived(invitation)}
  <Dialog
    title="Join an organization"
    action="Join"
    working="Fetching the policy…"
    stop={() => api.StopWork()}
    submit={() => api.JoinOrganization(given).then(status.reload)}
    onclose={() => (invitation = undefined)}
  >
    <p class="dim">
      Its policy can deny calls, limit what you save, and have your agents’ calls exported to it.
    </p>
    <Field label="Source" hint="An https:// address, a git repository, a file or a folder.">
      <FolderInput required unchecked bind:value={invitation.source} />
    </Field>
    <Field label="Public key" hint="Your administrator has it.">
      <input required spellcheck="false" placeholder="ed25519:…" bind:value={invitation.key} />
    </Field>
    <div class="fields">
      <Field label="Your name there" hint="By default, login@host.">
        <input spellcheck="false" bind:value={invitation.member} />
      </Field>
      <Field label="Bearer token" hint="If the host wants one.">
        <input type="password" autocomplete="off" bind:value={invitation.token} />
      </Field>
    </div>
  </Dialog>
{/if}
{#if leaving}
  <Dialog
    title="Leave the organization?"
    action="Leave"
    submit={() => api.LeaveOrganization().then(status.reload)}
    onclose={() => (leaving = false)}
  >
    <p>
      Its denies and limits end, and the tokens for fetching it and for its audit are removed from your
      keychain.
    </p>
  </Dialog>
{/if}
