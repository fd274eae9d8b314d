import { execFileSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { once } from '../../scripts/setup/lock.js';
import { root } from '../../scripts/setup/shell.js';
import type { Vendor } from '../../src/licensing/vendor.ts';

/** Builds the Linux test package, and moves it out of the checkout so that it can borrow nothing from it. */
export function packageInto(folder: string, { url, publicKeys }: Vendor): void {
  const vendor = `${folder}.json`;
  writeFileSync(vendor, JSON.stringify({ url, publicKeys }));
  const unpacked = process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`;
  // Test files run side by side, and there is one staging folder.
  once(
    join(root, 'out/package.lock'),
    () => false,
    () => {
      execFileSync('npm', ['run', 'package', '--', 'test', '--vendor', vendor], {
        cwd: root,
        stdio: 'pipe',
      });
      cpSync(join(root, 'out/package/test', unpacked), folder, { recursive: true });
    },
  );
}
