<script lang="ts">
  import { api } from '../lib/api';
  import { app, live } from '../lib/app.svelte';
  import { toast } from '../lib/toast.svelte';
  import Page from '../ui/Page.svelte';
  import Section from '../ui/Section.svelte';

  const config = live(api.Config);
  const atLogin = live(api.StartsAtLogin);

  const keys = {
    '1': 'Allow once',
    '2': 'Always allow',
    '3': 'Deny',
    '4': 'More answers: session, time, scope, always deny',
    'Words, then Enter': 'Deny, and tell the agent what to do instead',
    '↑ ↓': 'Previous and next card',
    'Shift+Tab': 'Switch between Rules and Auto, where no control has focus',
    'Ctrl+1, Ctrl+2, …': 'Go to a screen',
    'Ctrl+Q': 'Quit',
  };

  /** A control whose change is refused goes back, so that it never shows what is not stored. */
  async function save(work: Promise<unknown>, goBack: () => void) {
    if (!(await toast.report(work, 'Saved.'))) goBack();
  }
</script>

{#snippet text(title: string, about: string)}
  <span class="grow">{title}<br /><span class="dim small">{about}</span></span>
{/snippet}

{#snippet toggle(title: string, about: string, checked: boolean, set: (on: boolean) => Promise<unknown>)}
  <li>
    <label class="row">
      {@render text(title, about)}
      <input
        type="checkbox"
        {checked}
        onchange={({ currentTarget: box }) => save(set(box.checked), () => (box.checked = checked))}
      />
    </label>
  </li>
{/snippet}

{#snippet amount(title: string, about: string, key: string, value: number)}
  <li>
    <label class="row">
      {@render text(title, about)}
      <input
        type="number"
        min="0"
        {value}
        onchange={({ currentTarget: field }) =>
          save(api.Set(key, field.value), () => (field.value = String(value)))}
      />
    </label>
  </li>
{/snippet}

<Page title="General">
  <ul class="panel rows">
    {@render toggle(
      'Start at login',
      'Sayso waits in the tray. Your rules hold even while it is not running.',
      atLogin.value ?? false,
      (on) => api.StartAtLogin(on).then(atLogin.reload),
    )}
    {#if config.value}
      {const { notifications, supervisor_hold_seconds, undo } = $derived(config.value)}
      {@render toggle(
        'Notifications',
        'One for each group of asks, with its answers. Allowed calls make no noise.',
        notifications,
        (on) => api.Set('notifications', String(on)),
      )}
      {@render amount(
        'Seconds for a supervisor',
        'A worker’s ask waits this long for its supervisor before it calls you.',
        'supervisor_hold_seconds',
        supervisor_hold_seconds,
      )}
      {@render amount(
        'Megabytes for undo',
        'Files that agents delete are kept for 7 days, within this room.',
        'undo.max_megabytes',
        undo.max_megabytes,
      )}
    {/if}
  </ul>
  <Section title="Keys">
    <dl class="panel padded">
      {#each Object.entries(keys) as [key, does] (key)}
        <dt><kbd>{key}</kbd></dt>
        <dd>{does}</dd>
      {/each}
    </dl>
  </Section>
  <div class="row">
    <button onclick={() => (app.screen = 'wizard')}>Run the setup again</button>
    <button onclick={() => api.Quit()}>Quit Sayso</button>
  </div>
</Page>

<style>
  label {
    gap: 20px;
  }
  input[type='number'] {
    width: 90px;
  }
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 6px 20px;
  }
  kbd {
    display: inline-block;
  }
</style>
