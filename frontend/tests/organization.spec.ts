import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, test } from './person';

test('an administrator edits, signs and publishes the block, which then binds a member', async ({
  person,
  machine,
  page,
}) => {
  let served = '';
  const host = createServer(async (request, response) => {
    const admitted = request.method === 'PUT' ? ['Bearer s3cret'] : ['Bearer s3cret', 'Bearer reader'];
    if (!admitted.includes(request.headers.authorization!)) response.statusCode = 401;
    else if (request.method === 'PUT') served = await text(request);
    response.end(response.statusCode === 200 ? served : '');
  }).listen(0, '127.0.0.1');
  await once(host, 'listening');
  host.unref();
  const source = `http://127.0.0.1:${(host.address() as AddressInfo).port}/policy.json`;
  const paste = async () =>
    (await machine.call('WebFetch', { url: 'https://paste.example.com/new' }).reply).decision;

  await person.open({ screen: 8 });
  await expect(page.getByText('No organization binds you.')).toBeVisible();
  await person.review('organization-empty');
  await person.activate(person.button('Start a policy'));
  await person.fill(person.field('Organization’s name'), '<b>Acme</b>');
  await person.confirm('Start');

  const preview = person.region('Preview');
  await person.fill(person.field(/^Denied/), 'terraform apply');
  await expect(preview.getByRole('alert')).toContainText('is no kind');
  await expect(person.button('Sign')).toBeDisabled();
  await person.fill(person.field(/^Denied/), 'fetch prefix https://paste.example.com\n\n');
  await person.activate(person.field('Until revoked'));
  await person.activate(person.field('Write or edit'));
  await person.fill(person.field('Most minutes'), '30');
  await expect(preview).toContainText('for the session or for up to 30 minutes');
  await expect(person.button('Publish')).toBeDisabled();
  await person.activate(person.button('Sign'));
  await expect(preview.getByRole('status')).toHaveText('signed');

  await person.fill(person.field(/^Destination/), source);
  await person.press('Enter');
  await expect(person.region('Publish').getByRole('alert')).toContainText('401');
  await person.fill(person.field('Token for publishing'), 's3cret');
  await person.press('Enter');
  await expect(preview.getByRole('status')).toHaveText('published');
  const policy = JSON.parse(served);
  expect(policy.permission_grants).toMatchObject({
    kinds: ['read', 'bash', 'fetch', 'mcp', 'other'],
    max_minutes: 30,
    allow_persistent: false,
    lifetimes: ['session', 'time'],
    deny: ['fetch prefix https://paste.example.com'],
  });
  await expect(person.region('Publish')).toContainText(`sayso org join ${source} --key ${policy.key}`);

  expect(await paste()).toBe('allow');
  await person.activate(person.button('Join an organization'));
  await person.fill(person.field('Source'), source);
  await person.fill(person.field('Public key'), policy.key);
  await person.fill(person.field('Bearer token'), 'reader');
  await person.review('organization-join');
  await person.confirm('Join');
  const binds = person.region('What binds you');
  await expect(binds.getByRole('heading', { name: '<b>Acme</b>' })).toBeVisible();
  await expect(binds).toContainText('fetch prefix https://paste.example.com');
  expect(await paste()).toBe('deny');

  await person.fill(person.field(/^Denied/), 'bash prefix terraform apply');
  await expect(preview.getByRole('deletion')).toHaveText('fetch prefix https://paste.example.com');
  await expect(preview.getByRole('status')).toHaveText('not signed');
  served = served.replace('paste.', 'other.');
  await person.activate(person.button('Refresh'));
  await expect(binds.getByRole('alert')).toContainText('bad signature');
  await expect(binds).toContainText('none apply');
  await expect(person.field(/^Denied/)).toHaveValue('bash prefix terraform apply');
  await person.review('organization');
  expect(await paste()).toBe('deny');

  await person.activate(person.button('Leave'));
  await person.confirm('Leave');
  await expect(page.getByText('No organization binds you.')).toBeVisible();

  // Joining and leaving have left the token for publishing alone.
  await person.activate(person.button('Sign'));
  await expect(preview.getByRole('status')).toHaveText('signed');
  await person.activate(person.button('Publish'));
  await expect(preview.getByRole('status')).toHaveText('published');
  host.close();
});

test('only the terms that were previewed are signed', async ({ person, machine }) => {
  machine.sayso('org', 'init');
  await person.open({ screen: 8 });
  const preview = person.region('Preview');
  await expect(preview).toContainText('Saved allows');
  await person.reach(person.button('Sign'));
  const policy = JSON.parse(machine.read('policy.json'));
  machine.write(
    'policy.json',
    JSON.stringify({ ...policy, audit: { endpoint: 'https://otel.example.com' } }),
  );
  await person.press('Space');
  await expect(preview).toContainText('decisions are sent to https://otel.example.com');
  await expect(preview.getByRole('alert')).toContainText('changed since the preview');
  expect(machine.read('policy.json')).not.toContain('signature');
});

test("a repository's policy is shown for its folder", async ({ person, machine }) => {
  machine.write('.sayso/policy.json', '{"permission_grants": {"deny": ["bash prefix terraform apply"]}}');
  await person.open({ screen: 8 });
  await person.fill(person.field('Folder'), machine.repo);
  await person.press('Enter');
  await expect(person.region('What binds you')).toContainText('bash prefix terraform apply');
});

test('unsigned edits outlive a visit to the inbox, and never replace an edit by hand unasked', async ({
  person,
  machine,
}) => {
  machine.sayso('org', 'init');
  await person.open({ screen: 8 });
  const preview = person.region('Preview');
  await person.fill(person.field(/^Denied/), 'bash prefix terraform apply');
  await person.press('Control+1');
  await person.press('Control+8');
  await expect(person.field(/^Denied/)).toHaveValue('bash prefix terraform apply');
  await expect(preview).toContainText('terraform apply');

  await person.reach(person.button('Sign'));
  const policy = JSON.parse(machine.read('policy.json'));
  policy.permission_grants.deny = ['bash prefix kubectl delete'];
  machine.write('policy.json', JSON.stringify(policy));
  await person.press('Space');
  await expect(preview).toContainText('were changed in the file');
  expect(machine.read('policy.json')).toBe(JSON.stringify(policy));
  await person.reach(person.button('Keep mine'));
  await person.review('organization-overtaken');
  await person.activate(person.button('Use the file’s'));
  await expect(person.field(/^Denied/)).toHaveValue('bash prefix kubectl delete');
  await expect(preview).toContainText('kubectl delete');
  await person.activate(person.button('Sign'));
  await expect(preview.getByRole('status')).toHaveText('signed');
  expect(machine.read('policy.json')).toContain('kubectl delete');
});

test('publishing to a checkout under ~ says how members get the policy', async ({ person, machine }) => {
  machine.sayso('org', 'init', '../draft.json');
  machine.sayso('org', 'sign');
  await person.open({ screen: 8 });
  const publish = person.region('Publish');
  await person.fill(person.field(/^Destination/), '~/shpo/policy.json');
  await person.press('Enter');
  await expect(publish.getByRole('alert')).toHaveText(`There is no folder ${machine.home}/shpo`);
  await person.fill(person.field(/^Destination/), '~/shop');
  await person.press('Enter');
  await expect(publish).toContainText('Commit it and push it');
  await person.reach(person.button('Publish'));
  await person.review('organization-checkout');

  machine.commit('policy.json', machine.read('policy.json'));
  machine.git('push', '-q');
  machine.run('sh', '-c', await publish.locator('pre').innerText());
  expect(machine.sayso('org', 'status')).toContain('origin.git');
});

test('Join shows that it works, and Cancel stops it', async ({ person, machine, page }) => {
  machine.sayso('org', 'init');
  machine.sayso('org', 'sign');
  const host = createServer().listen(0, '127.0.0.1');
  await once(host, 'listening');
  await person.open({ screen: 8 });
  await person.activate(person.button('Join an organization'));
  await person.fill(
    person.field('Source'),
    `http://127.0.0.1:${(host.address() as AddressInfo).port}/p.json`,
  );
  await person.fill(person.field('Public key'), JSON.parse(machine.read('policy.json')).key);
  const asked = once(host, 'request');
  await person.press('Enter');
  const [, response] = await asked;
  await expect(person.button('Fetching the policy…')).toBeVisible();
  await person.activate(person.button('Cancel'));
  await expect(page.getByText('Cancelled.')).toBeVisible();
  response.end(machine.read('policy.json'));
  host.close();
  expect(machine.sayso('org', 'status')).toContain('No organization binds you');
});
