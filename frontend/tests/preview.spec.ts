import { expect, type Person, test } from './person';

const screen = 3;
const preview = (person: Person) => person.region('What this rule does');
const listed = (person: Person, name: string) => preview(person).getByRole('list', { name });

async function begin(person: Person, decision: string, kind: string, match: string) {
  await person.activate(person.button('Add a rule'));
  await person.pick(person.field('Decision'), decision);
  await person.pick(person.field('Kind'), kind);
  await person.fill(person.field('to match'), match);
}

test('a rule shows what it misses and would have changed, and offers the form that was meant', async ({
  person,
  machine,
}) => {
  await person.open({ screen });
  for (const command of ['npm run stats', 'npm run stats:prod', 'ls']) await machine.decide(command);
  await begin(person, 'Deny', 'Command', 'npm run stats');
  await expect(listed(person, 'Leaves alone')).toContainText('npm run stats:prod');
  await expect(preview(person)).toContainText('changed 1 of your 3 recent calls');
  await expect(person.dialog.getByLabel('Reason')).toBeHidden();
  await person.review('preview-command');
  await person.activate(person.button('Also longer names'));
  await expect(preview(person)).toContainText('changed 2 of your 3 recent calls');
  await person.confirm('Save');
  expect(machine.check('npm run stats:prod')).toBe('deny');

  await begin(person, 'Deny', 'Read', 'secrets');
  await expect(listed(person, 'Leaves alone')).toContainText('secrets.json');
  await person.activate(person.button('Also longer names'));
  await expect(listed(person, 'Matches')).toContainText('secrets.json');
  await person.confirm('Save');
  await person.pick(person.field('Kind of call'), 'Read');
  await person.fill(person.field('Call to try'), 'secrets.json');
  await expect(person.region('Try a call').getByRole('listitem').first()).toContainText('Deny');
});

test('a rule that could never match comes with its fix, in words that name no flag', async ({
  person,
  machine,
}) => {
  await person.open({ screen });
  await begin(person, 'Deny', 'MCP tool', 'list_secrets');
  await expect(preview(person)).toContainText('named with its server');
  await person.review('preview-fix');
  await person.activate(person.button('Use this tool of any server'));
  await person.confirm('Save');
  expect((await machine.call('mcp__vault__list_secrets', {}).reply).decision).toBe('deny');

  await begin(person, 'Allow', 'Destination', 'api.example.com');
  await expect(preview(person)).toContainText('exception');
  await expect(person.dialog).not.toContainText(/--|remote-change|sayso permissions/);
  await person.activate(person.button('Make it an exception'));
  await expect(listed(person, 'Leaves alone')).toContainText('A change at api.example.com');
  await person.review('preview-destination');
  await person.confirm('Save');
  expect(machine.check('curl -d x https://api.example.com/items')).toBe('allow');
});

test('an allow that a guard overrides says so before it is saved, and in the list', async ({ person }) => {
  await person.open({ screen });
  await begin(person, 'Allow', 'Command', 'git push --force');
  await expect(preview(person)).toContainText('force-pushing is still denied');
  await person.review('preview-overridden');
  await person.confirm('Save');
  await expect(person.region('Rules')).toContainText('Overridden by a stricter rule');
  await person.activate(person.region('Rules').locator('summary', { hasText: 'Shared branches' }));
  await expect(person.region('Rules')).not.toContainText(/force-push\b|match names/);
  await person.review('permissions-groups');
});

test('saving a guard as it is pins no copy', async ({ person, machine }) => {
  await person.open({ screen });
  for (const title of ['Reading .env files', 'Pushing to the release branch', 'Force-pushing']) {
    await person.fill(person.field('Search rules'), title);
    await person.activate(person.button(`Edit ${title}`));
    await expect(listed(person, 'Matches')).toBeVisible();
    await person.confirm('Save');
  }
  expect(machine.read('../.sayso/permissions.json')).not.toContain('"changed"');
});

test('a call that the person denied is drafted as a deny in its repository', async ({
  person,
  machine,
  page,
}) => {
  await person.open({ preset: 'standard' });
  const held = machine.bash('frob production');
  await person.read('frob');
  await page.keyboard.type('not today\n');
  expect((await held.reply).decision).toBe('deny');
  await person.press('Control+2');
  await person.activate(person.button(/frob production/));
  await person.activate(person.button('Make a rule from this'));
  await expect(preview(person)).toContainText(/Denies .*frob production”, in shop\./);
  await expect(preview(person)).toContainText('changed 1 of your 1 recent call');
});

test('a suggestion is dismissed', async ({ person, machine }) => {
  await person.open({ preset: 'standard' });
  for (const service of ['web', 'worker']) {
    const held = machine.bash(`frob staging ${service}`);
    await person.read(service);
    await person.choose(1);
    await held.reply;
  }
  await person.press('Control+3');
  await expect(person.region('Suggestions')).toContainText('changed 2 of your 2 recent calls');
  await person.activate(person.button('Dismiss', person.region('Suggestions')));
  await expect(person.region('Suggestions')).toBeHidden();
  expect(machine.check('frob staging web')).toBe('ask');
});

test('a team’s rules are drafted and added to, and trust shows what a guard overrides', async ({
  person,
  machine,
}) => {
  machine.commit(
    'package.json',
    '{"scripts": {"test": "vitest run", "lint": "eslint .", "deploy": "./ship"}}',
  );
  await person.open({ preset: 'secure', screen: 5 });
  await machine.decide('git status');
  await person.fill(person.page.getByPlaceholder('A repository’s folder'), '~/shop');
  await person.press('Enter');
  await person.activate(person.button('Draft rules'));
  await expect(person.dialog).toContainText('npm run deploy');
  await person.review('team-draft');
  await person.confirm('Write them');
  expect(machine.check('npm test')).toBe('allow');

  await begin(person, 'Deny', 'Read', 'data');
  await expect(preview(person)).toContainText('for everyone who works in shop');
  await person.confirm('Save');
  expect(machine.read('.sayso/permissions.json')).toContain('"data"');
  expect([machine.check('cat data/users.csv'), machine.check('npm test')]).toEqual(['deny', 'allow']);

  machine.write(
    '.sayso/permissions.json',
    '{"version": 1, "rules": [{"decision": "allow", "kind": "bash", "match": "git reset --hard"}]}',
  );
  await person.fill(person.page.getByPlaceholder('A repository’s folder'), '~/shop');
  await person.press('Enter');
  await expect(person.region('shop')).toContainText('making a hard reset is still denied');
  await expect(person.region('shop')).toContainText('changed none of your 1 recent call');
  await person.review('team-trust');
});
