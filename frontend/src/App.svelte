<script lang="ts">
  import { X } from '@lucide/svelte';
  import Receipt from './inbox/Receipt.svelte';
  import { api } from './lib/api';
  import { app } from './lib/app.svelte';
  import { screens } from './screens';
  import Sidebar from './Sidebar.svelte';
  import Notice from './ui/Notice.svelte';
  import Toast from './ui/Toast.svelte';
  import Wizard from './wizard/Wizard.svelte';

  const screen = $derived(screens.find(({ id }) => id === app.screen));

  $effect(() => {
    void screen;
    window.scrollTo(0, 0);
  });

  function onkeydown(event: KeyboardEvent) {
    if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
    if (event.key === 'q') void api.Quit();
    const wanted = event.key === ',' ? 'permissions' : screens.find(({ key }) => key === event.key)?.id;
    if (!wanted || !screen || document.querySelector('dialog[open]')) return;
    event.preventDefault();
    app.screen = wanted;
  }
</script>

<!-- Agents' settings and repositories are not watched, so they are read again when the person comes back. -->
<svelte:window {onkeydown} onfocus={() => api.Refresh()} />

{#if screen}
  <div class="frame">
    <Sidebar />
    <main class="stack">
      {#each app.notices as { text, grave }, i (i)}
        <Notice {text} tone={grave ? 'error' : 'info'}>
          {#if !grave}
            <button class="quiet" aria-label="Dismiss" onclick={() => app.dismissed.push(text)}>
              <X size={14} />
            </button>
          {/if}
        </Notice>
      {/each}
      {#if app.status.receipt}<Receipt receipt={app.status.receipt} />{/if}
      <screen.page />
    </main>
  </div>
{:else}
  <Wizard />
{/if}
<Toast />

<style>
  .frame {
    display: flex;
  }
  main {
    flex: 1;
    min-width: 0;
    max-width: 900px;
    margin: 0 auto;
    padding: 22px clamp(14px, 3.6vw, 40px) 64px;
  }
</style>
