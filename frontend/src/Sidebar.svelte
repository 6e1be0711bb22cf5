<script lang="ts">
  import { app } from './lib/app.svelte';
  import ModeSwitch from './ModeSwitch.svelte';
  import Protection from './Protection.svelte';
  import { screens } from './screens';
  import Logo from './ui/Logo.svelte';
</script>

<nav aria-label="Sayso">
  <p class="row brand"><Logo size={22} /><span class="word">Sayso</span></p>
  {#each screens as screen (screen.id)}
    {#if screen.id === 'permissions'}<p class="small dim group"><span class="word">Settings</span></p>{/if}
    <button
      class="quiet"
      title="{screen.title} (Ctrl+{screen.key})"
      aria-current={app.screen === screen.id ? 'page' : undefined}
      onclick={() => (app.screen = screen.id)}
    >
      <screen.icon size={16} />
      <span class="word grow clip">{screen.title}</span>
      {#if screen.id === 'inbox' && app.waiting}<span class="tag numbers">{app.waiting}</span>{/if}
    </button>
  {/each}
  <ModeSwitch />
  <Protection />
</nav>

<style>
  nav {
    position: sticky;
    top: 0;
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 1px;
    width: 204px;
    height: 100vh;
    padding: 26px 10px 14px;
    border-right: 1px solid var(--line);
  }
  .brand {
    gap: 9px;
    padding: 0 7px 18px;
    font-size: 15px;
    font-weight: 650;
  }
  .group {
    padding: 18px 10px 4px;
    font-weight: 500;
  }
  nav button {
    position: relative;
    min-height: 32px;
    gap: 10px;
    padding: 0 9px;
    text-align: left;
    outline-offset: -2px;
  }
  nav button[aria-current] {
    background: var(--hover);
    color: var(--text);
  }
  .tag {
    padding: 0 6px;
    background: var(--accent);
    color: #fff;
  }
  @media (max-width: 760px) {
    nav {
      width: 60px;
      padding-inline: 6px;
    }
    .brand {
      justify-content: center;
    }
    .word {
      position: absolute;
      width: 1px;
      overflow: hidden;
      clip-path: inset(50%);
    }
    .tag {
      position: absolute;
      top: -4px;
      right: 0;
      font-size: 10px;
    }
  }
</style>
