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
    if (request.headers.authorization !== 'Bearer s3cret') response.statusCode = 401;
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
  await person.fill(person.field('Bearer token'), 's3cret');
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
