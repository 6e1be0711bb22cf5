import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from './person';

test('the doctor names what switches a hook off, and the hook is removed and installed', async ({
  person,
  machine,
}) => {
  await person.open({ screen: 4 });
  const claude = person.region('Claude Code');
  await expect(claude).toContainText('has not fired yet');
  machine.write('.claude/settings.json', '{"disableAllHooks": true}');
  await person.fill(person.field('Project'), machine.repo);
  await person.press('Enter');
  await expect(claude).toContainText('disableAllHooks');
  await person.review('agents');

  machine.write('../.claude/history.jsonl', '');
  await person.activate(person.button('Remove the hook', claude));
  await person.confirm('Remove');
  await expect(person.page.getByText('Unprotected: no agent is set up')).toBeVisible();
  await person.activate(person.button('Install the hook', claude));
  await expect(person.dialog).toContainText('sayso-hook');
  await person.review('agents-install');
  await person.confirm('Install');
  expect(machine.read('../.claude/settings.json')).toContain('sayso-hook');
});

test("a repository's allows are trusted only as they were shown", async ({ person, machine, page }) => {
  await person.open({ preset: 'standard', screen: 5 });
  await expect(page.getByText('None of the repositories')).toBeVisible();
  await person.review('repositories-empty');
  const allow = (match: string) =>
    machine.write(
      '.sayso/permissions.json',
      JSON.stringify({
        version: 1,
        rules: [
          {
            kind: 'bash',
            match_type: 'prefix',
            match,
            decision: 'allow',
            reason: 'previews are thrown away',
          },
          {
            kind: 'bash',
            match_type: 'prefix',
            match: 'deploy production',
            decision: 'deny',
            reason: 'only CI deploys',
          },
        ],
      }),
    );
  allow('frob preview');
  machine.write('.sayso/config.json', '{"version": 1, "checks": ["./scripts/verify"]}');
  await person.fill(person.field('Folder'), machine.repo);
  await person.press('Enter');
  await expect(person.region('shop')).toContainText('waits for trust');
  await person.review('repositories');

  await person.reach(person.button(/^Trust/));
  allow('frob staging');
  await person.press('Space');
  await expect(page.getByText('changed after they were shown')).toBeVisible();
  expect(machine.check('frob staging')).toBe('ask');

  await expect(person.region('shop')).toContainText('frob staging');
  await person.activate(person.button(/^Trust/));
  await expect.poll(() => machine.check('frob staging')).toBe('allow');
  await person.activate(person.button('Stop trusting'));
  await expect.poll(() => machine.check('frob staging')).toBe('ask');
});

test('the checker is set, tested, and seen to answer', async ({ person, machine, page }) => {
  const keys = new Set<string | undefined>();
  const model = createServer(async (request, response) => {
    keys.add(request.headers.authorization);
    const { messages } = JSON.parse(await text(request));
    const risky = /purge/.test(messages.at(-1).content);
    const content = JSON.stringify({
      because: risky ? 'It cannot be undone.' : 'It is part of the task.',
      decision: risky ? 'ask' : 'allow',
    });
    response.setHeader('Content-Type', 'application/json');
    response.end(
      JSON.stringify({
        choices: [{ finish_reason: 'stop', message: { role: 'assistant', content } }],
        usage: { prompt_tokens: 400, completion_tokens: 12 },
      }),
    );
  }).listen(0, '127.0.0.1');
  await once(model, 'listening');

  await person.open({ preset: 'standard', screen: 6 });
  await expect(person.region('Sandbox').getByRole('status')).toBeVisible();
  await person.review('auto-empty');
  await person.fill(person.field('Endpoint'), `http://127.0.0.1:${model.address().port}/v1`);
  await person.fill(person.field('Model'), 'small');
  await person.fill(person.field('API key'), 'test-key');
  await person.press('Enter');
  await expect(page.getByRole('listitem')).toHaveText([/as it should/, /as it should/]);
  expect([...keys]).toEqual(['Bearer test-key']);
  expect(machine.read('../.sayso/config.toml')).not.toContain('test-key');
  await person.review('auto');

  machine.sayso('config', 'set', 'approvals', 'auto');
  expect(await machine.decide('generate types')).toBe('allow');
  await person.press('Control+1');
  await expect(person.region('Answered for you')).toContainText(/generate types.*Checker/s);
  await person.review('inbox-answered');
  await person.press('Control+2');
  await person.activate(person.button(/generate types/));
  await expect(page.getByRole('main')).toContainText('412 tokens');
  model.close();
});

test('start at login and notifications are switched', async ({ person, machine }) => {
  await person.open({ screen: 7 });
  await person.activate(person.field('Start at login'));
  await expect.poll(() => machine.read('../.config/autostart/sayso.desktop')).toContain('--hidden');
  await person.activate(person.field('Notifications'));
  await expect.poll(() => machine.sayso('config', 'get', 'notifications').trim()).toBe('false');
  await person.review('general');
});

test('a setting that is refused goes back to what is stored', async ({ person, machine, page }) => {
  await person.open({ screen: 7 });
  const seconds = person.field('Seconds for a supervisor');
  await person.fill(seconds, '-5');
  await person.press('Tab');
  await expect(page.locator('.failed')).toContainText(/supervisor_hold_seconds/i);
  await expect(seconds).toHaveValue('120');

  machine.write('../.config/autostart', 'a file where the folder should be');
  await person.activate(person.field('Start at login'));
  await expect(page.locator('.failed')).toContainText('autostart');
  await expect(person.field('Start at login')).not.toBeChecked();
});
