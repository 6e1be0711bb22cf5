<!-- @component Asks for a folder, and hands it on when it is submitted or picked. Whatever takes it names one that is missing. -->
<script lang="ts">
  import FolderInput from './FolderInput.svelte';

  interface Props {
    label?: string;
    placeholder: string;
    action?: string;
    onpick: (folder: string) => void;
  }
  const { label = 'Folder', placeholder, action = 'Look', onpick }: Props = $props();
  let typed = $state('');

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    onpick(typed.trim());
  }
</script>

<form class="row" {onsubmit}>
  <FolderInput
    class="grow"
    aria-label={label}
    {placeholder}
    unchecked
    bind:value={typed}
    onpicked={() => onpick(typed)}
  />
  <button>{action}</button>
</form>
