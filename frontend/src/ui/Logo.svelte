<script lang="ts">
  import source from '../../../build/icons/sayso.svg';

  const { size }: { size: number } = $props();
</script>

<img src={source} alt="" width={size} height={size} />
