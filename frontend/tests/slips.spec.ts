import type { Machine } from './machine';
import { expect, test } from './person';

const saved = (machine: Machine) => JSON.parse(machine.sayso('saved', 'list', '--json'));
const waiting = (machine: Machine) => JSON.parse(machine.sayso('inbox', 'list', '--json')).length;

test('a sentence denies, whatever it begins with', async ({ person, machine, page }) => {
  await person.open({ preset: 'standard' });
  for (const [i, sentence] of [
    '2 tests fail, fix them first',
    '1st use staging',
    '4 files',
    '12',
  ].entries()) {
    const held = machine.bash(`deploy step-${i}`);
    await person.read(`step-${i}`);
    await page.keyboard.type(sentence);
    await expect(person.card).toContainText('Deny with these words');
    if (i === 0) await person.review('inbox-words');
    await person.press('Enter');
    expect(await held.reply).toEqual({ decision: 'deny', reason: expect.stringContaining(sentence) });
  }
  expect(saved(machine)).toEqual([]);
});

test('words answer nothing once their card has gone', async ({ person, machine, page }) => {
  await person.open({ preset: 'standard' });
  const first = machine.bash('deploy one');
  await person.read('deploy one');
  await page.keyboard.type('use v');
  first.kill();
  await expect(page.getByText('No ask is waiting')).toContainText('use v');
  await page.keyboard.type('ersion ');
  const second = machine.bash('migrate two');
  await person.read('migrate two');
  await page.keyboard.type('2');
  await expect(person.field('Your answer')).toHaveValue('use version 2');
  await person.review('inbox-orphaned');
  await person.press('Enter');
  await expect(page.getByText('Nothing was answered')).toBeVisible();
  await person.choose(3);
  expect(await second.reply).toEqual({ decision: 'deny', reason: expect.not.stringContaining('version') });
});

test('a digit that is pasted, held down or left of a sentence is no choice', async ({
  person,
  machine,
  page,
}) => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await person.open({ preset: 'standard' });
  const held = machine.bash('deploy one');
  await person.read('deploy one');
  await page.evaluate(() => navigator.clipboard.writeText('1'));
  await person.press('Control+v');
  await expect(person.field('Your answer')).toHaveValue('1');
  await person.press('Enter');
  for (const key of ['2', 'x', 'Backspace', 'Enter']) await person.press(key);
  await page.keyboard.down('1');
  await page.keyboard.down('1');
  await person.press('Enter');
  expect((await held.reply).decision).toBe('deny');
});

test('the further answers take neither a sentence nor a second Enter', async ({ person, machine, page }) => {
  await person.open({ preset: 'standard' });
  const held = machine.bash('deploy one');
  await person.read('deploy one');
  await page.keyboard.press('4');
  await page.keyboard.down('Enter');
  await expect(person.dialog).toBeVisible();
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await page.keyboard.type('not like this\n');
  await person.press('Escape');
  await person.choose(3);
  expect((await held.reply).decision).toBe('deny');
  expect(saved(machine)).toEqual([]);
});

test('a key on a card that is out of view only brings it back', async ({ person, machine, page }) => {
  await person.open({ preset: 'standard' });
  await page.setViewportSize({ width: 800, height: 480 });
  for (let i = 0; i < 14; i++) machine.bash(`tool-${i} run`);
  await person.read('1/14');
  await person.press('End');
  await expect(person.card).not.toBeInViewport();
  await person.choose(1);
  await expect(page.getByText('Nothing was answered')).toBeVisible();
  await expect(person.card.locator('pre')).toBeInViewport();
  expect(waiting(machine)).toBe(14);
});

test('an answer that saves says what, and can be taken back', async ({ person, machine, page }) => {
  await person.open();
  machine.commit('cart.go', 'package shop\n');
  const push = machine.bash('git push origin main');
  await person.read('main');
  await person.press('2');
  await person.review('inbox-chosen');
  expect(push.answered).toBe(false);
  await person.press('Enter');
  await expect(page.getByText(/^Saved: allow .*main.*, in shop, until revoked/)).toBeVisible();
  await person.review('inbox-saved');
  await person.activate(person.button('Take it back'));
  await expect(person.button('Take it back')).toBeHidden();
  expect(machine.check('git push origin main')).toBe('ask');
});

test('a double click presses nothing that slides under the pointer', async ({ person, machine, page }) => {
  await person.open({ preset: 'standard' });
  for (const command of ['frob one', 'twiddle two']) {
    const held = machine.bash(command);
    await person.read(command);
    await person.choose(2);
    await held.reply;
  }
  await person.press('Control+3');
  const revoke = person.button('Revoke');
  await expect(revoke).toHaveCount(2);
  await person.activate(person.button('Dismiss'));
  await expect(person.button('Dismiss')).toBeHidden();
  await person.doubleClick(revoke.first(), () => expect(revoke).toHaveCount(1));
  expect(saved(machine)).toHaveLength(1);

  await person.press('Control+4');
  await person.activate(person.button('Set up agents'));
  await person.doubleClick(person.button('Continue'), () => expect(page.getByText('Step 2')).toBeVisible());
  await expect(page.getByText('Step 2')).toBeVisible();
});
