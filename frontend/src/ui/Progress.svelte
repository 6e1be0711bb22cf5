<!-- @component How far the long call that runs in Go has come. -->
<script lang="ts">
  import { on } from '../lib/api';

  const { label }: { label: string } = $props();
  let share = $state(0);

  $effect(() => on('progress', ({ done, total }) => (share = total ? done / total : 0)));
</script>

<label class="row dim">{label}<progress class="grow" value={share}></progress></label>
