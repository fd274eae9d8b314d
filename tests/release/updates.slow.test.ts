/**
 * The packaged app and the real electron-updater, against a real portal on loopback.
 * Shell scripts stand in for the AppImages, which cannot be built without downloads.
 */
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { launchApp } from '../../scripts/window/launch.ts';
import { button, importAndCompare } from '../../scripts/window/steps.ts';
import { scratchFolder } from '../support/engine.ts';
import { watchMessageBoxes } from '../support/message-boxes.ts';
import {
  DEMO_ACCOUNTS,
  DEMO_PASSWORD,
  eventually,
  startTestPortal,
  type TestPortal,
} from '../support/portal.ts';
import { forward } from '../support/proxy.ts';
import { publishInstaller } from '../support/releases.ts';
import { writeTrial } from '../support/trial.ts';
import { packageInto } from './test-package.ts';

const OLD = '#!/bin/sh\n';
const NEW = '#!/bin/sh\ntouch "$0.started"\n';
/** Past the first automatic check. */
const A_WHILE_MS = 20_000;

describe.runIf(process.platform === 'linux')('updates', { timeout: 300_000 }, () => {
  let portal: TestPortal;
  let folder: string;
  let port: number;
  let isSilent = false;
  const requests: IncomingMessage[] = [];
  const network = createServer((incoming, answer) => {
    requests.push(incoming);
    if (isSilent) return;
    forward(incoming, answer, portal.url);
  });

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'stars-updates-'));
    portal = await startTestPortal();
    await once(network.listen(0, '127.0.0.1'), 'listening');
    ({ port } = network.address() as AddressInfo);
    packageInto(join(folder, 'app'), { url: `http://127.0.0.1:${port}`, publicKeys: portal.publicKeys });
  }, 900_000);

  afterAll(async () => {
    network.close();
    await portal.stop();
    rmSync(folder, { recursive: true, force: true });
  });

  async function publish(version: string) {
    const admin = await portal.signIn(DEMO_ACCOUNTS.admin.email, DEMO_PASSWORD);
    const release = await publishInstaller(portal, admin, `Stars-${version}-${process.arch}.AppImage`, NEW);
    onTestFinished(async () => void (await admin.call('POST /api/admin/releases/:sdk_id/withdraw', release)));
    return release;
  }

  async function launch({ checksForUpdates = false } = {}) {
    const home = scratchFolder();
    const image = join(home, 'Stars.AppImage');
    writeFileSync(image, OLD);
    mkdirSync(join(home, 'settings'));
    if (!checksForUpdates)
      writeFileSync(join(home, 'settings/settings.json'), JSON.stringify({ checksForUpdates }));
    requests.length = 0;
    const env = { APPIMAGE: image, XDG_CACHE_HOME: join(home, 'cache') };
    const driven = await launchApp(home, { packaged: join(folder, 'app/stars'), env });
    const boxes = await watchMessageBoxes(driven.app);
    onTestFinished(() => driven.app.close());
    await button(driven.page, 'Open a data folder').waitFor();
    const installed = () => readFileSync(image, 'utf8');
    const log = () => readFileSync(join(home, 'settings/logs/stars.log'), 'utf8');
    return { ...driven, home, env, image, boxes, installed, log };
  }

  test('says when there is nothing newer, when the server is away or silent, and when a download is damaged', async () => {
    const { menu, boxes, installed, log, home, image, app } = await launch();
    const check = () => menu('check-for-updates').then(() => boxes.press());
    expect(await check()).toContain('up to date');
    await publish('0.0.1');
    expect(await check()).toContain('up to date');

    network.close().closeAllConnections();
    expect(await check()).toContain('could not be fetched');
    expect(log()).toContain('update failed: ERR_CONNECTION_REFUSED');
    await once(network.listen(port, '127.0.0.1'), 'listening');
    isSilent = true;
    expect(await check().finally(() => (isSilent = false))).toContain('could not be fetched');

    const { file } = await publish('99.0.0');
    writeFileSync(file, NEW.toUpperCase());
    expect(await check()).toContain('99.0.0 is on its way');
    expect(await boxes.press()).toContain('The download was damaged');
    expect(readdirSync(join(home, 'cache/stars-updater/pending'))).toEqual([]);
    expect(installed()).toBe(OLD);

    // A sound download that cannot be put in place leaves the window working.
    writeFileSync(file, NEW);
    rmSync(image);
    await check();
    await boxes.press('Restart Now');
    expect(await boxes.press()).toContain('could not be installed');
    expect(
      await app.evaluate(({ app, BrowserWindow }) => [
        BrowserWindow.getAllWindows()[0].isVisible(),
        app.hasSingleInstanceLock(),
      ]),
    ).toEqual([true, true]);
  });

  test('checks by itself without saying who asks, and installs nothing after “Later”', async () => {
    await publish('99.1.0');
    const { app, boxes, installed } = await launch({ checksForUpdates: true });
    expect(await boxes.press('Later')).toContain('Stars 99.1.0 is ready');
    await app.close();
    expect(installed()).toBe(OLD);
    expect(requests).toHaveLength(2);
    for (const { headers } of requests) {
      expect(JSON.stringify(headers)).not.toMatch(/[\da-f]{8}-[\da-f]{4}|cookie|authorization/i);
      expect(headers['x-user-staging-id']).toBe('none');
    }
  });

  test('asks nothing of the portal from the command, or when automatic checks are off', async () => {
    await publish('99.2.0');
    const { home, env } = await launch();
    await promisify(execFile)(
      join(folder, 'app/stars'),
      ['--no-sandbox', 'import', writeTrial(join(home, 'trial')), '-o', join(home, 'a.starsdata')],
      {
        env: { ...env, HOME: home },
      },
    );
    await sleep(A_WHILE_MS);
    expect(requests).toHaveLength(0);
  });

  test('neither asks nor restarts during a job, and then installs and starts the new version', async () => {
    await publish('99.3.0');
    const stars = await launch();
    const { app, page, menu, boxes, installed, log, image, home } = stars;
    await importAndCompare(stars, writeTrial(join(home, 'trial')));
    const engine = await app.evaluate(
      ({ app }) => app.getAppMetrics().find(({ name }) => name === 'Stars engine')!.pid,
    );
    /** A real analysis, which lasts as long as the test needs because its process is paused. */
    async function duringAJob(work: () => Promise<void>) {
      process.kill(engine, 'SIGSTOP');
      try {
        await button(page, 'Swap').click();
        await work();
        await sleep(7000);
        expect([await boxes.shown(), installed()]).toEqual([[], OLD]);
      } finally {
        process.kill(engine, 'SIGCONT');
      }
    }

    await duringAJob(async () => {
      await menu('check-for-updates');
      expect(await boxes.press()).toContain('on its way');
      await eventually(() => log().includes('update: downloaded'));
    });
    expect(await boxes.next()).toContain('Stars 99.3.0 is ready');
    await page.getByRole('main').getByText('Control against Treated').first().waitFor();
    await duringAJob(async () => {
      await sleep(1000);
      await boxes.press('Restart Now');
    });

    const closed = app.waitForEvent('close', { timeout: 120_000 });
    expect(await boxes.press('Restart Now')).toContain('will have to be run again');
    await closed;
    expect(installed()).toBe(NEW);
    await eventually(() => existsSync(`${image}.started`), 'the new version to start');
    expect(JSON.parse(readFileSync(join(home, 'settings/settings.json'), 'utf8')).open).toMatch(
      /trial\.starsdata$/,
    );
    expect(log()).toMatch(/update: installing\n(.*\n)*.*quitting\n$/);
  });
});
