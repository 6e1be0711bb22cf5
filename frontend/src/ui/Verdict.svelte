<script lang="ts">
  import type { Decision } from '../lib/bindings';
  import { decisions } from '../lib/words';

  const { decision, label }: { decision: Decision; label?: string } = $props();
</script>

<span class="tag {decision}">{label ?? decisions[decision]}</span>

<style>
  span {
    display: inline-block;
    min-width: 48px;
    text-align: center;
  }
  .allow {
    background: var(--allow-wash);
    color: var(--allow);
  }
  .ask {
    background: var(--ask-wash);
    color: var(--ask);
  }
  .deny {
    background: var(--deny-wash);
    color: var(--deny);
  }
</style>
