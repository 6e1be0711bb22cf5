<!-- @component A unified diff that Go has made safe. -->
<script lang="ts">
  const { text }: { text: string } = $props();

  const styles: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'dim', '\\': 'dim' };
  const lines = $derived(text.trimEnd().split('\n'));
</script>

<pre>{#each lines as line, i (i)}<bdo dir="ltr" class={styles[line.charAt(0)]}>{line}</bdo>{/each}</pre>

<style>
  pre {
    padding: 6px 0;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  bdo {
    display: block;
    min-height: 1.5em;
    padding: 0 12px 0 calc(12px + 1ch);
    text-indent: -1ch;
  }
  .added {
    background: var(--allow-wash);
    color: var(--allow);
  }
  .removed {
    background: var(--deny-wash);
    color: var(--deny);
  }
</style>
