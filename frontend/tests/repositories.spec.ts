import { expect, test } from './person';

const allows = (...matches: string[]) =>
  JSON.stringify({
    version: 1,
    rules: matches.map((match) => ({ kind: 'bash', match_type: 'prefix', match, decision: 'allow' })),
  });

test('a path may start with ~ or be picked, and a missing folder is named', async ({
  person,
  machine,
  page,
}) => {
  machine.write('.sayso/permissions.json', allows('deploy preview'));
  const enter = async (label: string, path: string) => {
    await person.fill(person.field(label), path);
    await person.press('Enter');
  };
  const missing = page.getByText(`There is no folder ${machine.home}/shpo`);

  await person.open({ screen: 5 });
  await enter('Folder', '~/shop');
  await expect(person.region('shop')).toContainText('deploy preview');
  await enter('Folder', '~/shpo');
  await expect(missing).toBeVisible();
  await person.activate(person.button('Browse'));
  await expect(person.field('Folder')).toHaveValue(machine.repo);
  await expect(person.region('shop')).toContainText('deploy preview');

  await person.press('Control+4');
  await enter('Project', '~/shpo');
  await expect(missing).toBeVisible();
  await enter('Project', '~/shop');
  await expect(person.region('Claude Code')).toBeVisible();
  await expect(person.region('Claude Code').getByRole('img', { name: 'problem' })).toHaveCount(0);

  await person.press('Control+8');
  await enter('Folder', '~/shpo');
  await expect(missing).toBeVisible();
});

test('a review marks what is new, and lists the file of a linked worktree', async ({
  person,
  machine,
  page,
}) => {
  machine.commit('.sayso/permissions.json', allows('deploy preview'));
  machine.sayso('trust', '--yes');
  machine.git('worktree', 'add', '-q', '../feature');
  machine.write('.sayso/permissions.json', allows('deploy preview', 'deploy staging'));
  machine.write('../feature/.sayso/permissions.json', allows('deploy preview', 'migrate up'));
  await person.open({ preset: 'standard', screen: 5 });
  await person.activate(person.button('Browse'));

  const worktree = (name: string) => page.getByRole('group', { name: `${machine.home}/${name}` });
  const news = (name: string) =>
    worktree(name)
      .getByRole('listitem')
      .filter({ has: page.getByText('new', { exact: true }) });
  await expect(news('shop')).toHaveText([/deploy staging/]);
  await expect(news('feature')).toHaveText([/migrate up/]);
  await person.review('repositories-changed');

  await person.activate(person.button(/^Trust/, worktree('feature')));
  await expect(person.button(/^Trust/)).toHaveCount(1);
  expect(machine.sayso('check', '--cwd=~/feature', 'migrate up')).toMatch(/allow/i);
  expect(machine.check('deploy staging')).toBe('ask');
});
