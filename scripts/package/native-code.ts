import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Target {
  platform: NodeJS.Platform;
  arch: 'x64' | 'arm64';
}

/** Read from the header, since a file's name proves nothing. */
function builtFor(code: Buffer): string {
  const named = (platform: string, machine: number, x64: number, arm64: number): string =>
    `${platform}-${{ [x64]: 'x64', [arm64]: 'arm64' }[machine] ?? 'unknown'}`;
  if (code.toString('latin1', 0, 4) === '\x7fELF')
    return named(code.includes('GLIBC_') ? 'linux' : 'linuxmusl', code.readUInt16LE(18), 0x3e, 0xb7);
  if (code.toString('hex', 0, 4) === 'cffaedfe')
    return named('darwin', code.readUInt32LE(4), 0x1000007, 0x100000c);
  if (code.toString('latin1', 0, 2) === 'MZ')
    return named('win32', code.readUInt16LE(code.readUInt32LE(0x3c) + 4), 0x8664, 0xaa64);
  return 'unknown';
}

const NATIVE_PACKAGES = ['better-sqlite3', 'resvg'];

/** Returns the paths of the native modules, or throws unless each is there and all are the target's. */
export function checkNativeCode(nodeModules: string, { platform, arch }: Target): string[] {
  const wanted = `${platform}-${arch}`;
  const files = readdirSync(nodeModules, { recursive: true, encoding: 'utf8' }).filter((path) =>
    path.endsWith('.node'),
  );
  const problems = [
    ...NATIVE_PACKAGES.filter((name) => !files.some((path) => path.includes(name))).map(
      (name) => `${name} has no native code.`,
    ),
    ...files.flatMap((path) => {
      const found = builtFor(readFileSync(join(nodeModules, path)));
      return found === wanted ? [] : [`${path} is for ${found}.`];
    }),
  ];
  if (problems.length > 0)
    throw new Error([`This package would not run on ${wanted}:`, ...problems].join('\n'));
  return files;
}
