/** The small script that makes the installed app the `stars` command. */
import { lstatSync, readFileSync } from 'node:fs';
import { posix, win32 } from 'node:path';

const MARK = 'Made by Stars. Delete this file to remove the command.';

export interface Launcher {
  file: string;
  text: string;
}

export const shellQuoted = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/** Each folder is one that the system puts on the PATH. `--` keeps Chromium from reading the options. */
export function launcherFor(
  platform: NodeJS.Platform,
  executable: string,
  { home, localAppData, switches = [] }: { home: string; localAppData?: string; switches?: string[] },
): Launcher {
  if (platform === 'win32') {
    const path = executable.replaceAll('%', '%%');
    const folder = localAppData ?? win32.join(home, 'AppData', 'Local');
    return {
      file: win32.join(folder, 'Microsoft', 'WindowsApps', 'stars.cmd'),
      // A batch file waits for a window program, which a prompt does not.
      text: `@echo off\r\nrem ${MARK}\r\n"${path}" -- %*\r\nexit /b %errorlevel%\r\n`,
    };
  }
  return {
    file: platform === 'darwin' ? '/usr/local/bin/stars' : posix.join(home, '.local/bin/stars'),
    text: `#!/bin/sh\n# ${MARK}\nexec ${[shellQuoted(executable), ...switches].join(' ')} -- "$@"\n`,
  };
}

/** Another program's `stars`, such as the link that npm makes, is never replaced. */
export function isTaken(file: string): boolean {
  const found = lstatSync(file, { throwIfNoEntry: false });
  return found !== undefined && !(found.isFile() && readFileSync(file, 'utf8').includes(MARK));
}
