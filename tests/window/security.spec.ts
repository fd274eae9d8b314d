/** Electron's security checklist, in the real window. See docs/security.md. */
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { writeTrial } from '../support/trial.ts';
import { button, expect, test } from './fixture.ts';

const OUT = resolve(import.meta.dirname, '../../out');
const PAGE = 'stars://app/index.html';

const requests: string[] = [];
const outside = createServer(({ url }, answer) => answer.end(String(requests.push(url!))));
const address = () => `http://127.0.0.1:${(outside.address() as AddressInfo).port}/`;
test.beforeAll(() => once(outside.listen(0, '127.0.0.1'), 'listening'));
test.afterAll(() => void outside.close());

test('the page has no Node, runs no inline script and can name no path that the user did not pick', async ({
  stars: { page, app, errors },
  home,
}) => {
  const folder = writeTrial(join(home, 'trial'));
  await expect(button(page, 'Open a data folder')).toBeVisible();
  const seen = await page.evaluate(async (path) => {
    document.head.append(Object.assign(document.createElement('script'), { text: 'window.ran = true' }));
    const reply = await window.stars.call('one', 'import.preview', { folder: path });
    return { reply, globals: ['require', 'process', 'ran'].filter((name) => name in window) };
  }, folder);
  expect(seen).toMatchObject({
    globals: [],
    reply: { error: { message: `Choose ${folder} in a dialog first.` } },
  });
  expect(errors.splice(0)).toEqual([expect.stringContaining('Content Security Policy')]);
  const preferences = await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    nodeIntegrationInSubFrames: false,
    webSecurity: true,
    allowRunningInsecureContent: false,
    experimentalFeatures: false,
    webviewTag: false,
  });
});

test('the page cannot reach the network, leave, open a window, save a file or get a permission', async ({
  stars: { page, app, errors },
  home,
}) => {
  await expect(button(page, 'Open a data folder')).toBeVisible();
  const seen = await app.evaluateHandle(({ shell, session, BrowserWindow }) => {
    const seen: string[] = [];
    shell.openExternal = async (url) => void seen.push(`opened ${url}`);
    session.defaultSession.on('will-download', (event) => seen.push(`download ${event.defaultPrevented}`));
    const { webContents } = BrowserWindow.getAllWindows()[0];
    webContents.on('will-frame-navigate', (event) => seen.push(`navigation ${event.defaultPrevented}`));
    return seen;
  });
  const outcomes = await page.evaluate(async (url) => {
    const outcome = (work: Promise<unknown>) =>
      work.then(
        () => 'allowed',
        () => 'refused',
      );
    const add = (tag: string, fields: object) =>
      document.body.appendChild(Object.assign(document.createElement(tag), fields));
    for (const tag of ['img', 'script', 'iframe']) add(tag, { src: url });
    add('a', { href: URL.createObjectURL(new Blob(['text'])), download: 'a.txt' }).click();
    return {
      bridge: Object.keys(window.stars).sort(),
      fetch: await outcome(fetch(url, { mode: 'no-cors' })),
      windows: [url, url.replace('http', 'https'), location.href].map((other) => window.open(other)),
      isWebview: 'loadURL' in add('webview', {}),
      notifications: await Notification.requestPermission(),
      clipboard: await outcome(navigator.clipboard.readText()),
      camera: (await navigator.permissions.query({ name: 'camera' })).state,
      portalPage: await window.stars.desktop('openPortalPage', { path: '@127.0.0.1/' }),
    };
  }, address());
  expect(outcomes).toMatchObject({
    bridge: ['call', 'cancel', 'desktop', 'drop', 'listen'],
    fetch: 'refused',
    windows: [null, null, null],
    isWebview: false,
    notifications: 'denied',
    clipboard: 'refused',
    camera: 'denied',
    portalPage: { error: {} },
  });
  await expect.poll(() => seen.jsonValue()).toContain('download true');
  await page.evaluate((url) => void (location.href = url), address());
  await expect.poll(() => seen.jsonValue()).toContain('navigation true');
  expect((await seen.jsonValue()).filter((line) => !line.endsWith(' true'))).toEqual([]);

  // With no policy and no navigation guard in the way, the session still refuses.
  writeFileSync(join(home, 'page.html'), 'text');
  const loaded = await app.evaluate(
    ({ BrowserWindow }, urls) =>
      Promise.all(
        urls.map((url) => new BrowserWindow({ show: false }).loadURL(url).catch(({ code }) => code)),
      ),
    [address(), pathToFileURL(join(home, 'page.html')).href],
  );
  expect(loaded).toEqual(['ERR_BLOCKED_BY_CLIENT', 'ERR_BLOCKED_BY_CLIENT']);
  expect([requests, page.url()]).toEqual([[], PAGE]);
  expect(errors.splice(0).filter((error) => !/Content Security Policy/.test(error))).toEqual([]);
});

test('only the page’s own files are served, and only the app’s own window is answered', async ({
  stars: { page, app },
  home,
}) => {
  await expect(button(page, 'Open a data folder')).toBeVisible();
  writeFileSync(join(home, 'private.txt'), 'private');
  const upward = relative(join(OUT, 'renderer'), join(home, 'private.txt'));
  const refused = [
    ...[upward, encodeURIComponent(upward), upward.replaceAll('/', '%5C'), '..%2Fnode%2Fmain.js'],
    ...['%', 'index.html%00', 'assets'],
  ].map((path) => `stars://app/${path}`);
  const statuses = await app.evaluate(
    ({ net }, urls) => Promise.all(urls.map(async (url) => (await net.fetch(url)).status)),
    [PAGE, 'stars://other/index.html', ...refused],
  );
  expect(statuses).toEqual([200, 404, ...refused.map(() => 404)]);

  const answers = await app.evaluate(
    async ({ BrowserWindow }, { preload, url }) => {
      const [own] = BrowserWindow.getAllWindows();
      const other = new BrowserWindow({ show: false, webPreferences: { preload } });
      await other.loadURL(url);
      const ask = ({ webContents }: typeof own) =>
        webContents.executeJavaScript(
          "Promise.all([stars.call('a', 'about', {}), stars.desktop('welcome', {})].map((reply) => reply.then(() => 'answered', String)))",
        );
      const before = [await ask(own), await ask(other)];
      await own.webContents.executeJavaScript("history.pushState(null, '', '/other.html')");
      return [...before, await ask(own)];
    },
    { preload: join(OUT, 'preload/preload.cjs'), url: PAGE },
  );
  const unknown = [expect.stringContaining('Unknown sender'), expect.stringContaining('Unknown sender')];
  expect(answers).toEqual([['answered', 'answered'], unknown, unknown]);
});
