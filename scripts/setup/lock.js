import { mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** A new lock is empty for an instant. One that stays so was cut short, as by a full disk. */
const EMPTY_FOR_MS = 30_000;

/** @param {string} file */
function holderIsGone(file) {
  try {
    const holder = Number(readFileSync(file, 'utf8'));
    if (!(holder > 0)) return Date.now() - statSync(file).mtimeMs > EMPTY_FOR_MS;
    process.kill(holder, 0);
    return false;
  } catch (error) {
    return /** @type {NodeJS.ErrnoException} */ (error).code === 'ESRCH';
  }
}

/** Runs `work` unless `isDone`, in one process at a time: cluster jobs start many `stars` at once.
 * @param {string} file @param {() => boolean} isDone @param {() => void} work */
export function once(file, isDone, work) {
  if (isDone()) return;
  mkdirSync(dirname(file), { recursive: true });
  for (;;) {
    try {
      writeFileSync(file, String(process.pid), { flag: 'wx' });
      break;
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EEXIST') throw error;
      if (holderIsGone(file)) rmSync(file, { force: true });
      else Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);
    }
  }
  try {
    if (!isDone()) work();
  } finally {
    rmSync(file, { force: true });
  }
}
