import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { once } from './lock.js';
import { cache, fail, hasCommand, putOnPath, say, step } from './shell.js';

/** With ShellCheck, without which actionlint skips the workflow's scripts. */
const PROGRAMS = ['actionlint', 'shellcheck'];

export function ensureActionlint() {
  const prefix = join(cache, 'actionlint');
  putOnPath(join(prefix, 'bin'));
  once(
    `${prefix}.lock`,
    () => PROGRAMS.every(hasCommand),
    () => {
      say(`Fetching actionlint into ${prefix}`);
      rmSync(prefix, { recursive: true, force: true });
      if (!step('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', ...PROGRAMS]))
        fail('Install actionlint and ShellCheck, or install micromamba and they will be fetched.');
    },
  );
}
