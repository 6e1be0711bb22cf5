import { expect, test } from './person';

test.use({ deviceScaleFactor: 2 });

// With SCREENSHOTS=1 this takes the picture in docs/images/inbox.png.
test('a busy inbox reads at a glance', async ({ person, machine, page }) => {
  await person.open();
  for (const name of ['cart.go', 'price.go', 'tax.go']) machine.commit(name, 'package shop\n');
  const asks = ['npm test && git push origin main', 'terraform destroy -auto-approve', 'npm publish'];
  for (const [i, command] of asks.entries()) {
    machine.bash(command, `session ${i}`);
    await expect(page.getByRole('main').getByRole('status')).toContainText(`${i + 1} ask`);
  }
  expect(await machine.decide('git push --force origin cart')).toBe('deny');
  await expect(person.region('Recently denied')).toBeVisible();
  await person.read(/waiting ([3-9]|\d\d) s.*1\/3.*3 commits/s);
  await expect(page.getByRole('main')).not.toContainText(machine.dir);
  if (process.env.SCREENSHOTS) await page.screenshot({ path: 'test-results/screens/showcase.png' });
});
