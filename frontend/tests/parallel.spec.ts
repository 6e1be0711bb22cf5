import { join } from 'node:path';
import { expect, test } from './person';

test('cards tell parallel agents apart, and show the commits and changes at stake', async ({
  person,
  machine,
  page,
}) => {
  await person.open();
  Object.assign(machine.env, { TMUX: `${machine.dir}/no-server,1,0`, TMUX_PANE: '%4' });
  for (const [name, task, subject] of [
    ['cart', 'Mend the cart, which counts items twice', 'Count each item once'],
    ['tax', 'Round the tax as the invoice does', 'Round the tax per line'],
  ]) {
    const cwd = join(machine.home, name);
    machine.git('worktree', 'add', '-q', cwd, '-b', `fix/${name}`);
    machine.git('-C', cwd, 'commit', '-q', '--allow-empty', '-m', subject);
    await machine.call('', {}, name, { hook_event_name: 'UserPromptSubmit', prompt: task, cwd }).reply;
    const subagent = name === 'tax' ? { agent_id: 'aff8c75830ae', agent_type: 'general-purpose' } : {};
    machine.call('Bash', { command: 'git push origin HEAD:main' }, name, { cwd, ...subagent });
    await person.read(subject);
  }
  await expect(person.card).toContainText(
    /shop\/cart on fix\/cart.*counts items twice.*Count each item once/s,
  );
  await expect(person.card).toContainText(/Subagent general-purpose 30ae.*Round the tax per line/s);

  machine.write('../cart/README.md', '# Shop\nAn hour of work\n');
  machine.call('Bash', { command: 'git restore README.md' }, 'cart', { cwd: join(machine.home, 'cart') });
  await expect(person.region('Waiting')).toContainText(/shop, 2 worktrees.*shop\/cart on fix\/cart/s);
  await person.review('parallel-pushes');

  await person.press('ArrowDown');
  await person.read('Discards changes in README.md');
  await expect(person.card.locator('.added')).toHaveText('+An hour of work');
  await person.review('parallel-discard');
  await person.press('Control+g');
  await expect(page.getByText(/tmux could not show pane %4|executable file not found/i)).toBeVisible();
});

test('the switch for forced git is thrown on a denied row, and back in Permissions', async ({
  person,
  machine,
}) => {
  await person.open();
  expect(await machine.decide('git push --force')).toBe('deny');
  expect(await machine.decide('git reset --hard')).toBe('deny');
  await expect(person.region('Recently denied').getByRole('listitem')).toHaveCount(2);
  await expect(person.page.getByRole('button', { name: 'Judge forced git' })).toHaveCount(1);
  await person.review('forced-git-denied');
  await person.activate(person.button('Judge forced git'));
  await person.confirm('Change');
  expect(await machine.decide('git reset --hard')).toBe('allow');

  await person.activate(
    person.page.getByRole('navigation').getByText('Permissions').locator('xpath=ancestor-or-self::button'),
  );
  const box = person.field(/Judge forced git/);
  await expect(box).toBeChecked();
  await person.review('forced-git-permissions');
  await person.activate(box);
  await expect(box).not.toBeChecked();
  expect(machine.check('git reset --hard')).toBe('deny');
});
