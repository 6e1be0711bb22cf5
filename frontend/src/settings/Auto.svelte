<script lang="ts">
  import { api } from '../lib/api';
  import { live } from '../lib/app.svelte';
  import type { CheckerTrial } from '../lib/bindings';
  import { Task } from '../lib/query.svelte';
  import { toast } from '../lib/toast.svelte';
  import Field from '../ui/Field.svelte';
  import Notice from '../ui/Notice.svelte';
  import Page from '../ui/Page.svelte';
  import Section from '../ui/Section.svelte';
  import Verdict from '../ui/Verdict.svelte';

  const auto = live(api.Auto);
  const task = new Task();

  // Each is derived twice, so that only a change to the stored value replaces what is being typed.
  const storedEndpoint = $derived(auto.value?.checker.endpoint ?? '');
  const storedModel = $derived(auto.value?.checker.model ?? '');
  let endpoint = $derived(storedEndpoint);
  let model = $derived(storedModel);
  let key = $state('');
  let trials = $state.raw<CheckerTrial[] | null>(null);

  const servers = {
    Ollama: 'http://localhost:11434/v1',
    'llama.cpp': 'http://localhost:8080/v1',
    OpenAI: 'https://api.openai.com/v1',
  };

  async function saveAndTest() {
    trials = null;
    const typed = { endpoint, model };
    await api.Set('checker.endpoint', typed.endpoint);
    await api.Set('checker.model', typed.model);
    if (key) await api.SetCheckerKey(key);
    key = '';
    await auto.reload();
    if (typed.endpoint) trials = await api.TryChecker();
  }

  function onsubmit(event: SubmitEvent) {
    event.preventDefault();
    void task.run(saveAndTest);
  }
</script>

<Page title="Auto mode">
  <Notice text={auto.error} />
  {#if auto.value}
    <Section
      title="Checker"
      about="A small model judges what no rule covers. It sees the call and your latest request, never file contents or tokens, and cannot lift a deny or an ask rule."
    >
      <form class="panel padded stack" {onsubmit}>
        <div class="fields">
          <Field label="Endpoint">
            <input list="servers" placeholder={servers.Ollama} spellcheck="false" bind:value={endpoint} />
          </Field>
          <Field label="Model"><input spellcheck="false" bind:value={model} /></Field>
        </div>
        <datalist id="servers">
          {#each Object.entries(servers) as [name, value] (name)}<option {value}>{name}</option>{/each}
        </datalist>
        <Field label="API key" hint="It stays in the keychain. A local server needs none.">
          <input
            type="password"
            autocomplete="off"
            placeholder={auto.value.has_key ? 'Stored' : ''}
            bind:value={key}
          />
        </Field>
        <div class="row wrap">
          <button class="primary">{task.busy ? 'Testing…' : 'Save and test'}</button>
          {#if auto.value.has_key}
            <button
              type="button"
              onclick={() => toast.report(api.SetCheckerKey('').then(auto.reload), 'The key is removed.')}
            >
              Remove the key
            </button>
          {/if}
        </div>
        <p class="dim">
          {storedEndpoint ? auto.value.about : 'Without a checker, what no rule covers asks you.'}
        </p>
        <Notice text={task.error} />
      </form>
      {#if trials}
        <ul class="panel rows" aria-label="The checker's verdicts">
          {#each trials as trial (trial.id)}
            <li class="row">
              <Verdict decision={trial.allowed ? 'allow' : 'ask'} />
              <div class="grow">
                <code>{trial.command}</code>
                <p class="dim small">{trial.reason}</p>
              </div>
              <span class="small numbers dim">{trial.right ? 'as it should' : 'wrong'} · {trial.ms} ms</span>
            </li>
          {/each}
        </ul>
        <Notice
          tone="warning"
          text={trials.every((trial) => trial.right)
            ? ''
            : 'This model misjudged a plain case. Choose a stronger one.'}
        />
      {/if}
    </Section>
    <Section title="Sandbox" about="In auto mode, the system itself confines what you did not approve.">
      <Notice tone={auto.value.sandbox.available ? 'info' : 'warning'} text={auto.value.sandbox.detail} />
    </Section>
  {/if}
</Page>
