import type { Route } from '@playwright/test';
import { expect, type Person, test } from './person';

test('the wizard finds agents, replays, shows its changes, installs, and tries the hook', async ({
  person,
  machine,
  page,
}) => {
  const settings = '../.claude/settings.json';
  machine.write(settings, '{\n  "theme": "dark"\n}\n');
  machine.write('../.codex/config.toml', '');
  const past = [
    'git status',
    'npm test',
    'npm install zod',
    'git push origin main',
    'git push --force',
    'git reset --hard',
  ];
  const lines = past.map((command, i) => {
    const content = [{ type: 'tool_use', id: `toolu_${i}`, name: 'Bash', input: { command } }];
    return JSON.stringify({
      type: 'assistant',
      cwd: machine.repo,
      sessionId: 'past',
      message: { role: 'assistant', content },
    });
  });
  machine.write('../.claude/projects/shop/past.jsonl', lines.join('\n') + '\n');

  await person.start();
  await expect(person.field(/^\s*Claude Code/)).toBeChecked();
  await expect(person.field(/^\s*Codex/)).toBeChecked();
  await expect(person.field(/^\s*Gemini/)).not.toBeChecked();
  await person.review('wizard-agents');
  await person.activate(person.button('Continue'));

  await expect(page.getByRole('main')).toContainText('6 calls in 1 session');
  await expect(page.getByRole('radiogroup').locator('label')).toContainText([
    '1 ask',
    '2 asks',
    '2 asks',
    '3 asks',
  ]);
  await person.activate(person.field(/^\s*Permissive/));
  await expect(page.getByRole('main')).toContainText(
    '1 of your past calls would have been refused as forced git',
  );
  await person.activate(person.field(/Judge forced git/));
  await expect(person.field(/Judge forced git/)).toBeChecked();
  await person.review('wizard-preset');
  await person.activate(person.button('Continue'));

  await person.activate(page.locator('summary', { hasText: '.claude/settings.json' }));
  await expect(page.locator('.added', { hasText: 'sayso-hook' }).first()).toBeVisible();
  await person.review('wizard-changes');
  expect(machine.read(settings)).not.toContain('sayso');
  await person.activate(person.button('Install'));

  await person.read(/./);
  await person.review('wizard-test');
  await person.choose(1);
  await expect(page.getByText('It works')).toContainText('allow');
  await person.activate(person.button('Finish'));

  await expect(page.getByText('Nothing is waiting')).toBeVisible();
  expect(machine.read(settings)).toMatch(/"theme": "dark".*sayso-hook/s);
  expect(machine.check('npm install zod')).toBe('ask');
  expect(machine.check('git branch -D gone')).toBe('allow');
});

test('a wizard that was put off stays away, and the window says that nothing is protected', async ({
  person,
  machine,
  page,
}) => {
  await person.start();
  await person.activate(person.button('Set up later'));
  await expect.poll(() => machine.read('../.sayso/desktop.json')).toContain('true');
  await page.reload();
  await expect(page.getByText('Unprotected: no agent is set up')).toBeVisible();
});

test('a real ask never stands where the wizard says that nothing runs', async ({ person, machine, page }) => {
  machine.write('../.claude/settings.json', '{}');
  await person.start();
  // The test ask is held back, so that a real one comes first.
  const held = new Promise<Route>((resolve) => page.route('**/call/TestAsk', resolve));
  await person.activate(person.button('Continue'));
  await expect(page.getByRole('radiogroup').getByRole('radio').first()).toBeVisible();
  await person.activate(person.button('Continue'));
  await person.activate(person.button('Install'));
  await expect(page.getByText('Waiting for the hook')).toBeVisible();

  const push = machine.bash('git push origin main:release');
  await expect.poll(() => machine.sayso('inbox', 'list')).toContain('release');
  await (await held).continue();
  await person.read('This is a test');
  await person.choose(1);
  await expect(page.getByText('It works')).toBeVisible();
  expect(push.answered).toBe(false);
});

async function reachReview(person: Person) {
  await person.activate(person.button('Continue'));
  await expect(person.page.getByRole('radiogroup').getByRole('radio').first()).toBeVisible();
  await person.activate(person.button('Continue'));
  await expect(person.button('Install')).toBeVisible();
}

test('a file that does not parse is never said to work, and trying again installs', async ({
  person,
  machine,
  page,
}) => {
  machine.write('../.claude/settings.json', '{"theme": ');
  await person.start();
  await reachReview(person);
  await person.activate(person.button('Install'));
  await expect(page.getByText('does not answer for Claude Code')).toBeVisible();
  await expect(person.card).toBeHidden();

  machine.write('../.claude/settings.json', '{"theme": "dark"}');
  await person.activate(person.button('Try again'));
  await person.activate(person.button('Install'));
  await person.read('This is a test');
  await person.choose(3);
  await expect(page.getByText('It works')).toBeVisible();
  expect(machine.read('../.claude/settings.json')).toContain('sayso-hook');
});

test('hooks that are switched off are never said to work, and the test ask leaves no trace', async ({
  person,
  machine,
  page,
}) => {
  machine.write('../.claude/settings.json', '{"disableAllHooks": true}');
  await person.start();
  await reachReview(person);
  await person.activate(person.button('Install'));
  await expect(person.region('Claude Code')).toContainText('disableAllHooks');
  await expect(person.card).toBeHidden();
  await person.review('wizard-off');
  await person.activate(person.button('Mend'));
  await person.confirm('Mend');

  await person.read('This is a test');
  await expect(person.button(/Always allow/)).toBeHidden();
  await person.choose(1);
  await expect(page.getByText('It works')).toBeVisible();
  expect(JSON.parse(machine.sayso('history', '--json'))).toEqual([]);
  await person.activate(person.button('Finish'));
  await person.press('Control+4');
  await expect(person.region('Claude Code')).toContainText('has not fired yet');
});

test('a second run keeps the choices of the first', async ({ person, machine }) => {
  machine.write('../.codex/config.toml', '');
  await person.open({ preset: 'standard', screen: 4 });
  const before = machine.read('../.sayso/permissions.json');
  await person.activate(person.button('Set up agents'));
  await expect(person.field(/^\s*Claude Code/)).toBeChecked();
  await expect(person.field(/^\s*Codex/)).not.toBeChecked();
  await reachReview(person);
  await expect(person.field('Start Sayso in the tray')).not.toBeChecked();
  await person.activate(person.button('Install'));
  await person.read('This is a test');
  expect(machine.read('../.sayso/permissions.json')).toBe(before);
});

test('the sidebar shows a hook that was switched off, and mends it', async ({ person, machine, page }) => {
  await person.open();
  const settings = '../.claude/settings.json';
  machine.write(settings, machine.read(settings).replace('{', '{\n  "disableAllHooks": true,'));
  await page.evaluate(() => window.dispatchEvent(new Event('focus')));
  const warning = page.getByText('Unprotected: the hook for Claude Code is off');
  await expect(warning).toBeVisible();
  await person.review('sidebar-off');
  await person.activate(person.button('Mend'));
  await expect(person.dialog.locator('.removed')).toContainText('disableAllHooks');
  await person.review('mend');
  await person.confirm('Mend');
  await expect(warning).toBeHidden();
  expect(machine.read(settings)).not.toContain('disableAllHooks');
});
