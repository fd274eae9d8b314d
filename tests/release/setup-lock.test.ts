import { spawnSync } from 'node:child_process';
import { existsSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/engine.ts';

const LOCK_MODULE = new URL('../../scripts/setup/lock.js', import.meta.url).href;

test.each([
  ['a process that has ended', () => String(spawnSync(process.execPath, ['--version']).pid)],
  ['a full disk, empty', () => ''],
])('set-up goes on past a lock that was left by %s', (_, content) => {
  const file = join(scratchFolder({ 'setup.lock': content() }), 'setup.lock');
  utimesSync(file, 0, 0);
  // In a process of its own, since waiting for a lock blocks the thread.
  const script = `import { once } from '${LOCK_MODULE}'; once(process.argv[1], () => false, () => console.log('done'));`;
  const { stdout } = spawnSync(process.execPath, ['--input-type=module', '-e', script, file], {
    encoding: 'utf8',
    timeout: 60_000,
  });
  expect(stdout).toBe('done\n');
  expect(existsSync(file)).toBe(false);
});
