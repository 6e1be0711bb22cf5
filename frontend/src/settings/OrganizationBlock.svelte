<!-- @component The fields of a permission_grants block. -->
<script lang="ts">
  import type { Kind, OrgGrants, ScopeRow } from '../lib/bindings';
  import { entries, kinds, lifetimes } from '../lib/words';
  import Field from '../ui/Field.svelte';

  let { grants = $bindable(), scopeRows }: { grants: OrgGrants; scopeRows: ScopeRow[] } = $props();

  const widths = [
    'This very call',
    'One command, file, address or branch',
    'Its general form: a subcommand, folder, host, tool or destination',
    'A whole program, server or remote',
    'Everything of its kind',
  ];
  // A block does not tell writes from edits.
  const kindRows = entries(kinds)
    .filter(([kind]) => kind !== 'edit')
    .map(([kind, label]): [Kind[], string] =>
      kind === 'write' ? [[kind, 'edit'], 'Write or edit'] : [[kind], label],
    );

  const change = (fields: Partial<OrgGrants>) => (grants = { ...grants, ...fields });

  function toggled<Name>(list: Name[] | null, names: Name[], on: boolean): Name[] {
    return [...(list ?? []).filter((name) => !names.includes(name)), ...(on ? names : [])];
  }
</script>

{#snippet box(label: string, checked: boolean | undefined, set: (on: boolean) => void)}
  <label class="row">
    <input type="checkbox" {checked} onchange={(event) => set(event.currentTarget.checked)} />
    {label}
  </label>
{/snippet}

{#snippet choice(label: string, list: 'kinds' | 'lifetimes' | 'scopes', names: string[])}
  {@render box(
    label,
    grants[list]?.some((name) => names.includes(name)),
    (on) => change({ [list]: toggled<string>(grants[list], names, on) }),
  )}
{/snippet}

<div class="panel padded stack">
  {@render box('Members may save allows', grants.allow, (allow) => change({ allow }))}
  {#if grants.allow}
    <div class="fields">
      <fieldset>
        <legend class="small">Kinds</legend>
        {#each kindRows as [names, label] (label)}{@render choice(label, 'kinds', names)}{/each}
      </fieldset>
      <fieldset>
        <legend class="small">Scopes</legend>
        {#each scopeRows as { names }, width (width)}{@render choice(
            widths[width] ?? '',
            'scopes',
            names ?? [],
          )}{/each}
      </fieldset>
      <fieldset>
        <legend class="small">Lifetimes</legend>
        {@render choice(lifetimes.session, 'lifetimes', ['session'])}
        {@render choice(lifetimes.time, 'lifetimes', ['time'])}
        {@render box(
          lifetimes.forever,
          grants.allow_persistent && grants.lifetimes?.includes('forever'),
          (on) => change({ allow_persistent: on, lifetimes: toggled(grants.lifetimes, ['forever'], on) }),
        )}
        <Field label="Most minutes for a time">
          <input
            type="number"
            min="0"
            placeholder="No cap"
            bind:value={
              () => grants.max_minutes || null, (minutes) => change({ max_minutes: Math.ceil(minutes ?? 0) })
            }
          />
        </Field>
      </fieldset>
    </div>
  {/if}
  <Field label="Denied" hint="One rule on each line. They hold for every agent, in every mode.">
    <textarea
      class="mono"
      rows="3"
      spellcheck="false"
      placeholder="bash prefix terraform apply"
      bind:value={() => grants.deny?.join('\n') ?? '', (text) => change({ deny: text.split('\n') })}
    ></textarea>
  </Field>
</div>

<style>
  fieldset {
    display: flex;
    flex-direction: column;
    gap: 6px;
  }
  legend {
    margin-bottom: 4px;
    font-weight: 550;
  }
  label {
    align-items: flex-start;
  }
  label input {
    margin-top: 2.5px;
  }
  textarea {
    resize: vertical;
  }
</style>
