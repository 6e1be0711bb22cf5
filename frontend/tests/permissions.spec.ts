import { expect, test } from './person';

const screen = 3;

test('a preset is previewed before it is used', async ({ person, machine }) => {
  await person.open({ screen });
  await expect(person.region('Rules')).toContainText('Shared branches');
  await person.review('permissions');
  await person.activate(person.field(/^\s*Standard/));
  await expect(person.region('Preset')).toContainText('Install a package');
  await expect(person.region('Preset')).toContainText('no calls yet');
  await person.review('permissions-preview');
  expect(machine.check('npm install zod')).toBe('allow');
  await person.activate(person.button('Use Standard'));
  await expect(person.button('Use Standard')).toBeHidden();
  expect(machine.check('npm install zod')).toBe('ask');
});

test('a call is tried, part by part', async ({ person, machine }) => {
  await person.open({ screen });
  await person.fill(person.field('Folder'), machine.repo);
  await person.fill(person.field('Call to try'), 'git status && git push --force');
  const tried = person.region('Try a call');
  await expect(tried.locator('mark')).toHaveText('git push --force');
  await expect(tried).toContainText('Force-pushing');
  await person.review('permissions-try');
  await person.fill(person.field('Folder'), '/no/such/folder');
  await expect(tried.getByRole('alert')).toContainText('is no folder');
});

test('a rule is added, counted, edited and removed', async ({ person, machine }) => {
  await person.open({ screen });
  await person.activate(person.button('Add a rule'));
  await person.pick(person.field('Decision'), 'Ask');
  await person.fill(person.field('to match'), 'frob');
  await person.activate(person.dialog.locator('summary'));
  await person.fill(person.field('Exceptions'), 'frob staging');
  await person.pick(person.field('Expires'), 'In 8 hours');
  await person.fill(person.field('Longest'), '20');
  await person.review('permissions-rule');
  await person.confirm('Save');
  expect([machine.check('frob production'), machine.check('frob staging')]).toEqual(['ask', 'allow']);

  await person.fill(person.field('Search rules'), 'your frob');
  const rules = person.region('Rules').getByRole('listitem');
  await expect(rules).toHaveText([/frob.*except frob staging.*20 min.*7 h left.*0 hits/is]);

  await person.activate(person.button('Edit frob'));
  await person.pick(person.field('Decision'), 'Deny');
  await person.confirm('Save');
  expect(await machine.decide('frob production')).toBe('deny');
  await person.press('Control+1');
  await person.press('Control+3');
  await expect(rules.first()).toContainText('1 hit');

  await person.activate(person.button('Remove frob'));
  await person.confirm('Remove');
  expect(machine.check('frob production')).toBe('allow');
});

test('a bad rule is refused, and an overridden one says so', async ({ person, page }) => {
  await person.open({ screen });
  await person.activate(person.button('Add a rule'));
  await person.fill(person.field('to match'), 'echo "unclosed');
  await person.press('Enter');
  await expect(person.dialog.getByRole('alert')).toBeVisible();
  await person.fill(person.field('to match'), 'git reset --hard');
  await person.confirm('Save');
  await expect(page.getByText(/^Saved. Overridden/)).toContainText('making a hard reset');
});

test('a second submit does not hide the error of the first', async ({ person }) => {
  await person.open({ screen });
  await person.activate(person.button('Add a rule'));
  await person.fill(person.field('to match'), 'echo "unclosed');
  await person.dialog.locator('form').evaluate((form: HTMLFormElement) => {
    form.requestSubmit();
    form.requestSubmit();
  });
  await expect(person.dialog.getByRole('alert')).toBeVisible();
});

test("a preset's rule is removed and restored, and all is reset", async ({ person, machine }) => {
  await person.open({ screen });
  await person.fill(person.field('Search rules'), 'reset-hard');
  await person.activate(person.button('Remove Making a hard reset'));
  await person.confirm('Remove');
  expect(machine.check('git reset --hard')).not.toBe('deny');
  await person.activate(person.button('Restore Making a hard reset'));
  await expect.poll(() => machine.check('git reset --hard')).toBe('deny');

  await person.pick(person.region('When no rule matches').getByLabel('Command'), 'Deny');
  await expect.poll(() => machine.check('frob')).toBe('deny');
  await person.activate(person.button('Reset to the preset'));
  await person.confirm('Reset');
  expect(machine.check('frob')).toBe('allow');
});

test('a saved action is edited and revoked', async ({ person, machine }) => {
  await person.open({ preset: 'standard' });
  const held = machine.bash('frob staging');
  await person.read('frob');
  await person.choose(2);
  await held.reply;
  await person.press('Control+3');
  const saved = person.region('Saved actions');
  await expect(saved).toContainText('Until revoked · in shop');
  await person.activate(person.button('Edit', saved));
  await person.pick(person.field('How long'), 'For a time');
  await person.review('permissions-saved');
  await person.confirm('Save');
  await expect(saved).toContainText('14 min left');
  await person.activate(person.button('Revoke', saved));
  await expect.poll(() => machine.check('frob staging')).toBe('ask');
});

test('what was approved twice is suggested, and changes nothing until accepted', async ({
  person,
  machine,
}) => {
  await person.open({ preset: 'standard' });
  for (const service of ['web', 'worker']) {
    const held = machine.bash(`frob staging ${service}`);
    await person.read(service);
    await person.choose(1);
    await held.reply;
  }
  await person.press('Control+3');
  await expect(person.region('Suggestions')).toContainText('approved it 2 times');
  await person.reach(person.button('Accept'));
  await person.review('permissions-suggestion');
  expect(machine.check('frob staging web')).toBe('ask');
  await person.activate(person.button('Accept'));
  await expect(person.region('Suggestions')).toBeHidden();
  expect(await machine.decide('frob staging web')).toBe('allow');
  await expect(person.page.getByText(/^Saved: .*frob staging/)).toBeVisible();
  await person.activate(person.button('Take it back'));
  await expect.poll(() => machine.check('frob staging web')).toBe('ask');
});

test('an exception in one repository leaves the guard on in the others', async ({ person, machine }) => {
  await person.open({ screen });
  await person.fill(person.field('Search rules'), 'read-env');
  await person.activate(person.button('Edit Reading .env files'));
  await person.activate(person.dialog.locator('summary'));
  await person.fill(person.field('Exceptions'), '.env.development');
  await person.fill(person.dialog.getByPlaceholder('Every repository'), machine.repo);
  await expect(person.page.getByText('The rule holds as before')).toBeVisible();
  await person.confirm('Save');
  expect([machine.check('cat .env.development'), machine.check('cat .env')]).toEqual(['allow', 'deny']);
  await expect(person.region('Rules').getByRole('listitem')).toHaveText([/except \.env\.development in /]);

  await person.activate(person.button('Edit Reading .env files'));
  await person.activate(person.dialog.locator('summary'));
  await person.review('permissions-exception');
  await person.activate(person.button('Remove the exception for .env.development'));
  await person.confirm('Save');
  expect(machine.check('cat .env.development')).toBe('deny');
});
