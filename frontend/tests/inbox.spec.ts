import { expect, test } from './person';

const pushToMain = 'npm test && git push origin main';

test('a push to main waits, says what it costs, and runs on 1', async ({ person, machine }) => {
  await person.open();
  await expect(person.page.getByText('Nothing is waiting')).toBeVisible();
  await person.review('inbox-empty');

  for (const name of ['cart.go', 'price.go', 'tax.go']) machine.commit(name, 'package shop\n');
  const push = machine.bash(pushToMain);
  await person.read('3 commits');
  await expect(person.card).toContainText('Claude Code');
  await expect(person.card.locator('pre')).toHaveText(pushToMain);
  await expect(person.card.locator('mark')).toHaveText('git push origin main');
  await person.review('inbox-one');
  expect(push.answered).toBe(false);

  await person.choose(1);
  expect((await push.reply).decision).toBe('allow');
  await expect(person.card).toBeHidden();
  expect(machine.check(pushToMain)).toBe('ask');
});

test('2 saves what its button names, and 3 denies', async ({ person, machine }) => {
  await person.open({ preset: 'standard' });
  const install = machine.bash('cargo install ripgrep');
  await person.read('ripgrep');
  await expect(person.button(/Always allow.*cargo install/)).toBeVisible();
  await person.choose(2);
  expect((await install.reply).decision).toBe('allow');
  expect(await machine.decide('cargo install bat', 'another')).toBe('allow');

  const deploy = machine.bash('deploy production');
  await person.read('deploy');
  await person.choose(3);
  expect((await deploy.reply).decision).toBe('deny');
});

test('the session, a time and always deny are one step further', async ({ person, machine }) => {
  await person.open({ preset: 'standard' });
  const answer = async (command: string, action: string, choose: () => Promise<void>) => {
    const held = machine.bash(command);
    await person.read(command);
    await person.choose(4);
    await choose();
    await person.confirm(action);
    return (await held.reply).decision;
  };

  expect(await answer('deploy staging', 'Allow', () => person.review('inbox-more'))).toBe('allow');
  expect(await machine.decide('deploy staging')).toBe('allow');
  expect(machine.check('deploy staging')).toBe('ask');

  await answer('migrate up', 'Allow', async () => {
    await person.pick(person.field('How long'), 'For a time');
    await person.fill(person.field('Minutes'), '5');
    await expect(person.dialog).toContainText(/Saves: allow .*migrate up.* in shop, for 5 min/);
  });
  expect(JSON.parse(machine.sayso('saved', 'list', '--json'))[0].lifetime).toBe('time');

  expect(await answer('wipe all', 'Always deny', () => person.activate(person.field('Always deny')))).toBe(
    'deny',
  );
  expect(machine.check('wipe all')).toBe('deny');
});

test('a choice that a rule forbids is absent, with the reason', async ({ person, machine }) => {
  await person.open();
  const push = machine.bash('git push origin main:release');
  await person.read('release');
  await expect(person.button(/Always allow/)).toBeHidden();
  await expect(person.card).toContainText(/never saved|cannot be saved|be saved/);
  await person.choose(2);
  await person.read('release');
  await person.choose(3);
  expect((await push.reply).decision).toBe('deny');
});

test('a card takes no key that was meant for another', async ({ person, machine, page }) => {
  await page.clock.install();
  await person.open({ preset: 'standard' });
  const first = machine.bash('deploy one');
  await person.read('deploy one');
  const second = machine.bash('migrate two');
  await expect(person.card).toContainText('1/2');
  await person.read('deploy one');

  // From here on only the test moves the page's time.
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await person.choose(1);
  await person.choose(1);
  expect((await first.reply).decision).toBe('allow');
  await expect(person.card).toContainText('migrate two');
  for (const digit of [1, 2, 1]) {
    await person.choose(digit);
    await page.clock.runFor(300);
  }
  await page.clock.resume();
  await person.read('migrate two');
  await person.choose(3);
  expect((await second.reply).decision).toBe('deny');
});

test('one answer covers a group, and a withdrawn ask leaves', async ({ person, machine }) => {
  await person.open({ preset: 'standard' });
  const group = ['left-pad', 'zod', 'zod'].map((name, i) =>
    machine.bash(`npm install ${name}`, `session ${i}`),
  );
  await person.read('3 calls');
  await expect(person.card.locator('pre')).toHaveCount(2);
  const gone = machine.bash('deploy production');
  await expect(person.card).toContainText('1/2');
  await person.review('inbox-group');
  await person.press('ArrowDown');
  await person.read('2/2');
  gone.kill();
  await person.read('3 calls');
  await person.choose(1);
  for (const held of group) expect((await held.reply).decision).toBe('allow');
});

test('an edit shows its diff', async ({ person, machine }) => {
  await person.open({ preset: 'standard' });
  machine.commit('src/price.go', 'package shop\n\nfunc Price(net int) int {\n\treturn net\n}\n');
  machine.call('Edit', {
    file_path: `${machine.repo}/src/price.go`,
    old_string: '\treturn net',
    new_string: '\treturn net + Tax(net)',
  });
  await person.read('price.go');
  await expect(person.card.locator('.removed').last()).toHaveText('-\treturn net');
  await expect(person.card.locator('.added').last()).toHaveText('+\treturn net + Tax(net)');
  await person.review('inbox-diff');
});

test('a command is only ever text, and all of it shows', async ({ person, machine }) => {
  await person.open({ preset: 'standard' });
  const markup = '<img src=x onerror=alert(1)>';
  machine.bash(
    `echo 'é日本 ${markup} \u001b[2J \u202e \u200b ${'x'.repeat(300)}'${'\n'.repeat(500)}deploy last`,
  );
  await person.read('deploy last');
  const text = person.card.locator('pre');
  for (const part of [markup, '‹U+001B›', '‹U+202E›', '‹U+200B›', '‹499 blank lines›'])
    await expect(text).toContainText(part);
  await expect(person.card.locator('img')).toHaveCount(0);
  await expect(text.locator('mark')).toHaveText('deploy last');
  await expect(text.locator('mark')).toBeInViewport({ ratio: 1 });
  await person.review('inbox-hostile');

  const hint = person.card.getByText('More of this ask is below');
  await expect(hint).toBeHidden();
  await person.page.setViewportSize({ width: 480, height: 480 });
  await expect(hint).toBeVisible();
  await person.press('End');
  await expect(hint).toBeHidden();
});

test('a recent deny has its ways forward', async ({ person, machine }) => {
  await person.open();
  machine.write('.env', 'KEY=1\n');
  expect(await machine.decide('git reset --hard')).toBe('deny');
  expect(await machine.decide('cat .env')).toBe('deny');
  const row = (text: string) =>
    person.region('Recently denied').getByRole('listitem').filter({ hasText: text });
  await expect(row('cat .env')).toBeVisible();
  await person.review('inbox-denies');

  await person.activate(person.button('Allow once', row('reset --hard')));
  await person.confirm('Allow once');
  await expect(row('reset --hard')).toContainText('Allowed for one more try');
  expect(await machine.decide('git reset --hard')).toBe('allow');
  expect(await machine.decide('git reset --hard')).toBe('deny');
  await expect(row('reset --hard')).toContainText('2 times');

  await person.activate(person.button('Ask me instead', row('reset --hard')));
  await person.confirm('Change');
  expect(machine.check('git reset --hard')).toBe('ask');

  await person.activate(person.button('Add an exception', row('cat .env')));
  await person.confirm('Change');
  expect(machine.check('cat .env')).toBe('allow');
  await expect(row('cat .env')).toContainText('No longer refused');
  await person.review('inbox-denies-changed');
  await person.activate(person.button('Take it back'));
  await expect.poll(() => machine.check('cat .env')).toBe('deny');
  expect(machine.check('git reset --hard')).toBe('ask');
});

test('a long queue is paged', async ({ person, machine }) => {
  await person.open({ preset: 'standard' });
  for (let i = 0; i < 25; i++) machine.bash(`tool-${i} run`);
  await person.read('1/25');
  await person.review('inbox-full');
  await person.activate(person.button('5 more'));
  await person.read('21/25');
});

test('the mode is always visible, and Shift+Tab never drops the guards', async ({ person, machine }) => {
  await person.open();
  const mode = () => machine.sayso('config', 'get', 'approvals').trim();
  for (const next of ['Auto', 'Rules']) {
    await person.press('Shift+Tab');
    await expect(person.button(`Mode: ${next}`)).toBeVisible();
    expect(mode()).toBe(next.toLowerCase());
  }
  await person.activate(person.button('Mode: Rules'));
  await person.activate(person.field(/^\s*Yolo/));
  await person.review('mode');
  await person.confirm('Switch');
  await expect(person.page.getByText('Unprotected: the mode is yolo')).toBeVisible();

  machine.sayso('config', 'set', 'approvals', 'rules');
  await expect(person.button('Mode: Rules')).toBeVisible();
});

test('a damaged policy is named, with its line', async ({ person, machine }) => {
  await person.open();
  machine.write('../.sayso/permissions.json', '{\n"version": 1,\n"rules": [}\n');
  await expect(person.page.getByRole('alert')).toContainText('permissions.json:3');
  await person.review('inbox-problem');
});
