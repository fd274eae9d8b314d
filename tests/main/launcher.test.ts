import { execFileSync } from 'node:child_process';
import { symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { isTaken, launcherFor } from '../../src/main/launcher.ts';
import { scratchFolder } from '../support/engine.ts';

test.skipIf(process.platform === 'win32')('the launcher passes every word on, wherever the app is', () => {
  const home = scratchFolder();
  const [app, file] = [join(home, `Zoë's $HOME "app"`), join(home, 'stars')];
  writeFileSync(app, '#!/bin/sh\nprintf "[%s]" "$@"', { mode: 0o755 });
  writeFileSync(file, launcherFor('darwin', app, { home }).text, { mode: 0o755 });
  expect(execFileSync(file, ['compare', 'a b', '', '*'], { encoding: 'utf8' })).toBe(
    '[--][compare][a b][][*]',
  );

  symlinkSync(file, join(home, 'link'));
  expect([file, join(home, 'none'), app, join(home, 'link')].map(isTaken)).toEqual([
    false,
    false,
    true,
    true,
  ]);
});

test('on Windows it is a batch file in a folder that is on the PATH', () => {
  const { file, text } = launcherFor('win32', 'C:\\100% mine\\Stars.exe', { home: 'C:\\Users\\z' });
  expect(file).toBe('C:\\Users\\z\\AppData\\Local\\Microsoft\\WindowsApps\\stars.cmd');
  expect(text).toContain('\r\n"C:\\100%% mine\\Stars.exe" -- %*\r\n');
});
