<script lang="ts">
  import { Check, CircleX, TriangleAlert } from '@lucide/svelte';
  import type { DoctorCheck } from '../lib/bindings';
  import { capital } from '../lib/words';

  const { checks }: { checks: DoctorCheck[] | null } = $props();
</script>

<ul class="panel padded stack">
  {#each checks as { status, text, fix }, i (i)}
    {const Icon = $derived(status === 'ok' ? Check : status === 'warning' ? TriangleAlert : CircleX)}
    <li class="row {status}">
      <Icon size={15} aria-label={status} role="img" />
      <div class="grow">
        <p>{capital(text)}</p>
        {#if fix}<p class="dim">{capital(fix)}</p>{/if}
      </div>
    </li>
  {/each}
</ul>

<style>
  ul {
    gap: 6px;
    padding-block: 12px;
  }
  li {
    align-items: start;
    gap: 10px;
    color: var(--deny);
  }
  li :global(svg) {
    margin-top: 3px;
  }
  .ok {
    color: var(--allow);
  }
  .warning {
    color: var(--ask);
  }
  div {
    color: var(--text);
  }
</style>
