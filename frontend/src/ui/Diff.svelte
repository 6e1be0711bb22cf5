<!-- @component A unified diff that Go has made safe. -->
<script lang="ts">
  const { text, namesFile = false }: { text: string; namesFile?: boolean } = $props();

  const styles: Record<string, string> = { '+': 'added', '-': 'removed', '@': 'dim', '\\': 'dim' };
  const lines = $derived.by(() => {
    const all = text.trimEnd().split('\n');
    const startsFile = (i: number) =>
      ['--- ', '+++ ', '@@ '].every((mark, k) => all[i + k]?.startsWith(mark));
    const styled = all.map((line, i) => ({
      line,
      style: startsFile(i) || startsFile(i - 1) ? 'dim' : styles[line.charAt(0)],
    }));
    // The name of a single file usually stands above the diff already.
    return !namesFile && all.findLastIndex((_, i) => startsFile(i)) === 0 ? styled.slice(2) : styled;
  });
</script>

<!-- prettier-ignore -->
<pre>{#each lines as { line, style }, i (i)}<bdo dir="ltr" class={style}>{line}</bdo>{/each}</pre>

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
