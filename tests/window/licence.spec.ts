import type { Page } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { ensureBuiltFor } from '../../scripts/setup/project.js';
import {
  DEMO_ACCOUNTS,
  DEMO_PASSWORD,
  PASSWORD,
  startTestPortal,
  type TestPortal,
} from '../support/portal.ts';
import { forward } from '../support/proxy.ts';
import { writeTrial } from '../support/trial.ts';
import {
  button,
  expect,
  expectAccessible,
  expectDrawn,
  importAndCompare,
  menuItem,
  panel,
  resultOf,
  test,
} from './fixture.ts';

const DAY = 86_400_000;
let portal: TestPortal;
let build: string;
let isOnline: boolean;

/** Stands between the app and the portal, so that the network can be cut. */
const network = createServer((incoming, answer) => {
  if (!isOnline) return void incoming.socket.destroy();
  forward(incoming, answer, portal.url);
});

test.beforeAll(async () => {
  test.setTimeout(300_000);
  portal = await startTestPortal();
  await once(network.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(network.address() as AddressInfo).port}`;
  build = ensureBuiltFor('test', { url, publicKeys: portal.publicKeys });
});
test.beforeEach(() => void (isOnline = true));
test.afterAll(async () => {
  network.close();
  await portal.stop();
});

const expectPlan = (page: Page, name: string) =>
  expect(page.getByLabel(`Plan: ${name}`, { exact: true })).toBeVisible();

async function command(home: string, ...args: string[]) {
  const child = spawn(process.execPath, [join(build, 'cli.js'), ...args], {
    env: { ...process.env, STARS_USER_DATA: join(home, 'settings') },
  });
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ]);
  return { stdout, stderr, status };
}

test('activate, export, work offline, be unbound, and fall back to view-only with the workspace intact', async ({
  launch,
  home,
}) => {
  const first = await launch({ build });
  await expectPlan(first.page, 'The Experience');
  await importAndCompare(first, writeTrial(join(home, 'trial')));
  await expect(panel(first.page, 'Latest results')).toContainText('On screen only');
  await button(first.page, 'Export the table').click();
  const dialog = first.page.getByRole('dialog');
  await expect(dialog).toContainText('comes with the Elite plan');
  await dialog.getByRole('tab', { name: 'Use a license key' }).click();
  const { licence_id, email, licence_key } = portal.demoKey!;
  await dialog.getByLabel('License ID').fill(licence_id);
  await dialog.getByLabel('Email').fill(email);
  await dialog
    .getByLabel(/License key/i)
    .last()
    .fill(licence_key);
  await button(dialog, 'Activate').click();
  await expect(panel(first.page, 'Your plan')).toContainText(/Elite Plus.*Paid until.*On 1 of 2 devices/);
  await expectAccessible(first.page);
  await first.page.keyboard.press('Escape');
  await button(first.page, 'Save result').click();
  await expect(panel(first.page, 'Saved results')).toBeVisible();
  await first.app.close();

  isOnline = false;
  const { page, willPick, menu } = await launch({ build });
  await expectPlan(page, 'Elite Plus');
  const file = join(home, 'table.csv');
  await willPick(file);
  await button(page, 'Export the table').click();
  await menuItem(page, 'CSV').click();
  await expect.poll(() => existsSync(file) && readFileSync(file, 'utf8').trim().split('\n').length).toBe(201);
  await menu('licence');
  await expect(page.getByRole('dialog')).toContainText('The Stars portal cannot be reached');
  await page.keyboard.press('Escape');

  isOnline = true;
  const owner = await portal.signIn(email, DEMO_PASSWORD);
  const [{ deviceId }] = (await owner.call('POST /api/userDetails', {})).data[0].licence_assoc.flatMap(
    ({ device_used }) => device_used,
  );
  await owner.call('POST /api/device/unbind', { deviceId });
  await menu('licence');
  await expect(panel(page, 'Your plan')).toContainText(/The Experience.*removed from the license/);
  await page.keyboard.press('Escape');
  await expect(panel(page, 'Saved results')).toContainText('Treated against Control');
  await button(page, 'Swap').click();
  await expect(resultOf(page)).toContainText('Control against Treated');
  await expectDrawn(page);
  await button(page, 'Copy the table').click();
  await expect(page.getByRole('dialog')).toContainText('comes with the Elite plan');
});

test('a member signs in inside the app and binds the device, and a site admin sees and unbinds it', async ({
  launch,
}) => {
  const team = await portal.signIn(DEMO_ACCOUNTS.team.email, DEMO_PASSWORD);
  const member = await portal.signUp('member@lab.example');
  const seats = (await team.call('POST /api/userDetails', {})).data[0].licence_assoc;
  const { licence_id } = seats.find(({ assigned_to }) => !assigned_to)!;
  await team.call('POST /api/licences/:licence_id/assign', {
    licence_id,
    name: 'Member',
    email: member.email,
  });

  const { page, app, menu } = await launch({ build });
  await button(page, 'Plan: The Experience').click();
  await page.getByLabel('Email').fill(member.email);
  await page.getByRole('textbox', { name: 'Password' }).fill(PASSWORD);
  await button(page, 'Sign In').click();
  const card = page.getByRole('article', { name: licence_id });
  await button(card, 'Bind this device').click();
  await expect(panel(page, 'Your plan').getByRole('heading')).toHaveText('Elite');
  await expect(card).toContainText('This device');
  await expectAccessible(page);

  const opened = app.evaluate(
    ({ shell }) => new Promise((resolve) => (shell.openExternal = async (url) => resolve(url))),
  );
  await button(page, 'Buy or upgrade in your browser').click();
  expect(await opened).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/dashboard$/);
  await page.keyboard.press('Escape');

  const admin = await portal.signIn(DEMO_ACCOUNTS.admin.email, DEMO_PASSWORD);
  const [{ deviceId }] = (await admin.call('GET /api/admin/devices', { q: member.email })).data;
  await admin.call('POST /api/admin/devices/unbind', { licence_id, deviceId });
  await menu('licence');
  await expect(panel(page, 'Your plan').getByRole('heading')).toHaveText('The Experience');
});

test('the command activates and prints; an edited lease, another machine’s lease and a clock set back unlock nothing', async ({
  launch,
  home,
}) => {
  const compare = [
    'compare',
    writeTrial(join(home, 'trial')),
    '--by',
    'Arm',
    '--a',
    'Control',
    '--b',
    'Treated',
  ];
  expect(await command(home, ...compare)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('the Elite plan'),
  });
  const { licence_id, email, licence_key } = portal.demoKey!;
  expect(
    (await command(home, 'activate', '--id', licence_id, '--email', email, '--key', licence_key)).stdout,
  ).toContain('Plan: Elite Plus');
  expect(await command(home, ...compare)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^symbol,/),
  });
  expect((await command(home, 'licence')).stdout).toContain('Devices (1 of 2)');

  const file = join(home, 'settings', 'licence.json');
  const genuine = JSON.parse(readFileSync(file, 'utf8'));
  async function expectLocked(activation: object, why: string) {
    writeFileSync(file, JSON.stringify({ ...genuine, ...activation }));
    const { page, app } = await launch({ build });
    await button(page, 'Plan: The Experience').click();
    await expect(panel(page, 'Your plan')).toContainText(why);
    await app.close();
  }
  const elsewhere = {
    device_id: 'another-machine',
    device_name: 'Another',
    os: 'Linux',
    nonce: crypto.randomUUID(),
  };
  const { lease: theirs } = await portal.call('POST /api/device/activate', {
    ...portal.demoKey!,
    ...elsewhere,
  });
  isOnline = false;
  const [header, body, signature] = genuine.lease.split('.');
  const longer = {
    ...JSON.parse(Buffer.from(body, 'base64url').toString()),
    expiresAt: Date.now() + 999 * DAY,
  };
  await expectLocked(
    { lease: [header, Buffer.from(JSON.stringify(longer)).toString('base64url'), signature].join('.') },
    'damaged',
  );
  await expectLocked({ lease: theirs }, 'issued to another');
  // The app has seen a time ten days from now, so to it the clock has gone back.
  await expectLocked({ latestSeen: Date.now() + 10 * DAY }, 'clock is behind');

  isOnline = true;
  expect((await command(home, 'licence')).stdout).toContain('Plan: Elite Plus');
  expect((await command(home, 'deactivate')).stdout).toBe('Plan: The Experience\n');
});
