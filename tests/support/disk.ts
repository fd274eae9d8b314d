/** Disks that are full and files that are read-only, for root and for other users alike. They need Linux. */
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

export const isLinux = process.platform === 'linux';

/** Goes before a command. Root ignores file modes only through these capabilities. */
export const OBEYING_MODES =
  process.getuid?.() === 0
    ? ['setpriv', '--inh-caps=-all', '--bounding-set=-dac_override,-dac_read_search']
    : [];

export interface SmallDisk {
  folder: string;
  /** False where a limit on the size of the process's files stands in for a disk. */
  isReal: boolean;
  /** Leaves about this many bytes for the process to write. */
  fill(pid: number, left?: number): void;
  free(): void;
  remove(): void;
}

/** A tmpfs where the user may mount one. */
export function smallDisk(home: string): SmallDisk {
  const folder = join(home, 'disk');
  mkdirSync(folder);
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=64m', 'tmpfs', folder]).status === 0) {
    const ballast = join(folder, '.ballast');
    const free = () => rmSync(ballast, { force: true });
    return {
      folder,
      isReal: true,
      fill(_, left = 0) {
        free();
        const { bavail, bsize } = statfsSync(folder);
        writeFileSync(ballast, Buffer.alloc(bavail * bsize - left));
      },
      free,
      remove: () => void execFileSync('umount', ['--lazy', folder]),
    };
  }
  let limited: number | undefined;
  const limit = (size: number | 'unlimited') =>
    void (limited && spawnSync('prlimit', [`--pid=${limited}`, `--fsize=${size}:`]));
  return {
    folder,
    isReal: false,
    fill(pid, left = 0) {
      limited = pid;
      limit(left);
    },
    free: () => limit('unlimited'),
    remove: () => limit('unlimited'),
  };
}
