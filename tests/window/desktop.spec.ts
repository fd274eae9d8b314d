import { execFile } from 'node:child_process';
import { copyFileSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { root } from '../../scripts/setup/shell.js';
import { watchMessageBoxes } from '../support/message-boxes.ts';
import { writeTrial } from '../support/trial.ts';
import { clipboardText, expect, importAndCompare, search, test } from './fixture.ts';

test('a workspace opened from the desktop goes to the one window', async ({ launch, home }) => {
  const names = ['First', 'Zoë’s 100% study', 'By address', 'From the Finder'];
  const files = names.map((name) => join(home, `${name}.starsdata`));
  for (const file of files) copyFileSync(join(root, 'tests/stored/1/trial.starsdata'), file);
  const { app } = await launch({ args: [files[0]] });
  const expectOpen = (name: string) =>
    expect
      .poll(() =>
        app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().map(({ title }) => title)),
      )
      .toEqual([`${name} – Stars`]);
  const startAnother = (word: string) =>
    promisify(execFile)(
      process.env.STARS_ELECTRON!,
      ['--no-sandbox', `--user-data-dir=${join(home, 'settings')}`, join(root, 'out/node'), word],
      { cwd: home, timeout: 60_000 },
    );

  await expectOpen(names[0]);
  await startAnother(basename(files[1]));
  await expectOpen(names[1]);
  await startAnother(pathToFileURL(files[2]).href);
  await expectOpen(names[2]);
  // macOS sends this event in place of a second process.
  const isHandled = await app.evaluate(({ app }, file) => {
    let isHandled = false;
    app.emit('open-file', { preventDefault: () => (isHandled = true) }, file);
    return isHandled;
  }, files[3]);
  expect(isHandled).toBe(true);
  await expectOpen(names[3]);
});

test('the diagnostics and the log say what happened, and hold nothing of the user’s', async ({
  stars,
  home,
}) => {
  const { app, page, menu, willPick, errors } = stars;
  const [MARK, VALUE] = ['QZX', '7.654321'];
  const folder = writeTrial(join(home, `${MARK} study`));
  for (const name of ['Data', 'Metadata']) {
    const file = join(folder, `${name}.csv`);
    const marked = readFileSync(file, 'utf8')
      .replace(/\b([SP]\d+|(UP|DOWN|FLAT|SEX)\d+|Arm|Sex|Age|Seen|Control|Treated)\b/g, `$1${MARK}`)
      .replace(/\d+\.\d{4}/, VALUE);
    writeFileSync(file, marked);
    renameSync(file, join(folder, `${name} ${MARK}.csv`));
  }
  await importAndCompare(stars, folder);
  await menu('show-display');
  await search(page, `UP1${MARK}`);

  const notOurs = join(home, `${MARK}.starsdata`);
  writeFileSync(notOurs, MARK);
  await willPick(notOurs);
  const refusals = await page.evaluate(
    async ([mark, file]) => {
      const { call, desktop } = window.stars;
      await desktop('pickFile', { title: '', filters: [{ name: '', extensions: ['starsdata'] }] });
      const replies = [
        await call('1', 'workspace.open', { file }),
        await call('2', 'import.preview', { folder: `/${mark}` }),
        await call('3', 'analysis.run', { analysis: mark, groups: [], parameters: {} }),
        await call('4', mark, {}),
        await desktop(mark, {}),
      ];
      setTimeout(() => {
        throw new TypeError(`${mark}\n    at ${mark} (stars://app/assets/${mark}.js:1:1)`);
      });
      return replies.map((reply) => ('error' in reply ? reply.error.message : ''));
    },
    [MARK, notOurs],
  );
  for (const message of refusals) expect(message).toContain(MARK);
  await expect.poll(() => errors.splice(0)).toEqual([expect.stringContaining(MARK)]);
  await app.evaluate(({ app }) => {
    process.kill(app.getAppMetrics().find(({ name }) => name === 'Stars engine')!.pid, 'SIGKILL');
  });
  await expect(page.getByText('The engine stopped unexpectedly')).toBeVisible();

  const boxes = await watchMessageBoxes(app);
  await menu('copy-diagnostics');
  expect(await boxes.press()).toContain('Nothing has been sent');
  const copied = await clipboardText(stars);
  for (const told of [
    /^Stars \S+ \(source build\), Electron \d+/,
    /samples 24, symbols 200 /,
    /analysis\.run compare \d+ ms\n/,
    /workspace\.open \d+ ms failed: bad-file at [\w-]+\.js:\d+:\d+/,
    /page failed: TypeError\n/,
    /engine stopped with code/,
  ])
    expect(copied).toMatch(told);
  const logs = join(home, 'settings/logs');
  const all = [copied, ...readdirSync(logs).map((name) => readFileSync(join(logs, name), 'utf8'))].join('\n');
  for (const secret of [MARK, VALUE, '/', '\\', '@'])
    expect(all.toLowerCase()).not.toContain(secret.toLowerCase());

  // Nor does a source build have anything to update or install.
  for (const id of ['check-for-updates', 'install-command'] as const)
    await expect(menu(id)).rejects.toThrow('missing');
});
