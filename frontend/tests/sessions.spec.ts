import { execFileSync } from 'node:child_process';
import type { Machine } from './machine';
import { expect, test } from './person';

const screen = 9;

/** An agent whose calls really run. Whatever starts a hook counts as an agent, and here that is timeout. */
function agent(machine: Machine, session_id: string, cwd = machine.repo) {
  let calls = 0;
  const event = (hook_event_name: string, fields: object) =>
    execFileSync('timeout', ['600', 'sayso-hook', 'claude'], {
      env: machine.env,
      input: JSON.stringify({ hook_event_name, session_id, cwd, ...fields }),
    });
  return {
    prompt: (prompt: string) => event('UserPromptSubmit', { prompt }),
    run(command: string) {
      const call = { tool_name: 'Bash', tool_input: { command }, tool_use_id: `toolu_${++calls}` };
      event('PreToolUse', call);
      execFileSync('sh', ['-c', command], { cwd, env: machine.env });
      event('PostToolUse', call);
    },
  };
}

test('a turn is shown with its diffs, rewound, and taken back', async ({ person, machine, page }) => {
  machine.commit('src/cart.js', 'export const total = (items) =>\n  items.length;\n');
  machine.write('notes/plan.md', 'The only copy of the plan\n');
  machine.git('worktree', 'add', '-qb', 'fix/tax', '../shop-tax');
  await person.open({ screen });
  await expect(page.getByText('What your agents change')).toBeVisible();
  await person.review('sessions-empty');

  const other = agent(machine, 'two', `${machine.home}/shop-tax`);
  other.prompt('Round the tax to whole cents');
  other.run('echo rounded >tax.js');
  const claude = agent(machine, 'one');
  claude.prompt('Make the cart add up prices');
  claude.run("sed -i 's/items.length/items.reduce((sum, item) => sum + item.price, 0)/' src/cart.js");
  claude.prompt('Clean up <b>the</b> repository');
  claude.run('rm -r notes');
  claude.run('echo "# Shop, cleaned" >README.md; echo dist >.gitignore');
  await expect(page.getByRole('list', { name: 'Sessions' })).toContainText('fix/tax');
  await person.press('Control+1');
  await person.press(`Control+${screen}`);
  await expect(person.button(/^rm -r notes/)).toBeVisible();
  await person.review('sessions');

  await person.activate(person.button(/^Clean up <b>the<\/b> repository 3 files/));
  await expect(page.getByRole('list', { name: 'Files' })).toContainText('-The only copy of the plan');
  await person.review('sessions-turn');

  await person.activate(person.button('Rewind to before this…'));
  await expect(person.dialog).toContainText(/Remove\s*.gitignore/);
  await person.review('sessions-rewind');
  // What the preview did not show is not done.
  machine.write('late.txt', 'mine\n');
  await person.activate(person.button('Rewind', person.dialog));
  await expect(person.dialog).toContainText('has changed since the preview');
  await expect(person.dialog).toContainText(/Remove\s*late.txt/);
  await person.confirm('Rewind');
  await expect(page.getByRole('main').getByRole('status')).toContainText('Restored 2 files; 2 removed.');
  expect(machine.read('notes/plan.md') + machine.read('README.md')).toBe(
    'The only copy of the plan\n# Shop\n',
  );
  expect(machine.read('src/cart.js')).toContain('reduce');
  await person.review('sessions-rewound');

  await person.activate(person.button('Take it back…'));
  await person.confirm('Rewind');
  expect(machine.read('late.txt') + machine.read('notes/plan.md')).toBe('mine\n');
});

test('a restore overwrites nothing, and large files are named', async ({ person, machine, page }) => {
  machine.sayso('config', 'set', 'undo.max_megabytes', '1');
  machine.write('data/model.bin', 'x'.repeat(300_000));
  machine.write('draft.txt', 'first\n');
  agent(machine, 'one').run('echo second >draft.txt');
  await person.open({ screen });
  await expect(person.region('Too large for snapshots')).toContainText('data/model.bin (293.0 KB)');
  await person.activate(person.button(/^echo second/));
  const status = page.getByRole('main').getByRole('status');
  await person.doubleClick(person.button('Restore'), () =>
    expect(status).toContainText('draft.txt.restored'),
  );
  await expect(status).toContainText('1 went beside newer work');
  expect(machine.read('draft.txt') + machine.read('draft.txt.restored')).toBe('second\nfirst\n');
  await person.review('sessions-restore');
});
