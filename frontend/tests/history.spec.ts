import { rmSync } from 'node:fs';
import { expect, test } from './person';

const screen = 2;

test('an empty history fills by itself, with tokens masked', async ({ person, machine, page }) => {
  await person.open({ screen });
  await expect(page.getByText('No call matches')).toBeVisible();
  await person.review('history-empty');
  const token = 'ghp_' + 'a1B2c3'.repeat(6);
  await machine.decide(`frob --token ${token} \u202e`);
  await expect(page.getByRole('list', { name: 'Calls' })).toContainText('frob --token ‹masked› ‹U+202E›');
});

test('the history is charted, searched, filtered and paged', async ({ person, page }) => {
  await person.open({ screen, seed: 3000 });
  const rows = page.getByRole('list', { name: 'Calls' }).getByRole('listitem');
  await person.pick(person.field('Period'), 'Last 30 days');
  await expect(person.region('Calls over time').getByRole('img')).toHaveCount(30);
  await expect(rows).toHaveCount(50);
  await person.review('history');

  const newest = await rows.first().innerText();
  await person.activate(person.button('Older'));
  await expect(rows.first()).not.toHaveText(newest, { useInnerText: true });

  await person.activate(person.button(/^Force-pushing/));
  await expect(rows.filter({ hasNotText: '--force' })).toHaveCount(0);
  await person.activate(person.button(/^Show all rules/));

  await person.pick(person.field('Decided by'), 'You');
  await expect(rows.filter({ hasNotText: 'git push origin main' })).toHaveCount(0);
  await person.pick(person.field('Period'), 'Last 2 years');
  await person.reach(person.field('Decided by'));
  await person.press('Home');
  await person.fill(person.field('Search the history'), 'TERRAFORM');
  await expect(rows).toHaveText([/terraform plan/]);
});

test('a rule is made from a call', async ({ person, machine }) => {
  await person.open();
  expect(await machine.decide('frob production')).toBe('allow');
  await person.press('Control+2');
  await person.activate(person.button(/frob production/));
  await person.activate(person.button('Make a rule from this'));
  await expect(person.field('to match')).toHaveValue('frob production');
  await person.confirm('Save');
  expect(machine.check('frob production')).toBe('ask');
});

test('deleted files are restored', async ({ person, machine, page }) => {
  await person.open();
  machine.write('notes/plan.txt', 'the plan\n');
  expect(await machine.decide('rm -r notes')).toBe('allow');
  rmSync(`${machine.repo}/notes`, { recursive: true });
  await person.press('Control+2');
  await person.activate(person.button(/rm -r notes/));
  await person.activate(person.button(/^Restore 1 file/));
  await expect(page.getByRole('main').getByRole('status')).toContainText('1 file');
  expect(machine.read('notes/plan.txt')).toBe('the plan\n');
  await person.review('history-restore');
});

test('new calls come in again once the open row is filtered away', async ({ person, machine, page }) => {
  await person.open({ screen });
  await machine.decide('frob production');
  await person.activate(person.button(/frob production/));
  await person.fill(person.field('Search the history'), 'migrate');
  await expect(page.getByText('No call matches')).toBeVisible();
  await machine.decide('migrate up');
  await expect(page.getByRole('list', { name: 'Calls' })).toContainText('migrate up');
});
