import { app, dialog } from 'electron';
import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname } from 'node:path';
import { promisify } from 'node:util';
import { refuse, StarsError } from '../common/errors.ts';
import type { Desktop } from './desktop-methods.ts';
import { isTaken, launcherFor, shellQuoted, type Launcher } from './launcher.ts';

/** macOS asks for the password itself. The command is passed as an argument, so needs no AppleScript quoting. */
async function writeAsAdministrator({ file, text }: Launcher): Promise<void> {
  const [folder, target, content] = [dirname(file), file, text].map(shellQuoted);
  const script = [
    'on run words_',
    'do shell script (item 1 of words_) with administrator privileges',
    'end run',
  ];
  await promisify(execFile)('/usr/bin/osascript', [
    ...script.flatMap((line) => ['-e', line]),
    `mkdir -p ${folder} && printf %s ${content} > ${target} && chmod 755 ${target}`,
  ]);
}

/** Resolves to what the user should do next. */
async function writeLauncher(): Promise<string> {
  const isMac = process.platform === 'darwin';
  // Elsewhere, macOS runs a downloaded app from a path that changes at each start.
  if (isMac && !app.isInApplicationsFolder())
    refuse('Move Stars to Applications, open it there, and try again.');
  const launcher = launcherFor(process.platform, process.env.APPIMAGE ?? process.execPath, {
    home: homedir(),
    localAppData: process.env.LOCALAPPDATA,
    switches: app.commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : [],
  });
  const { file, text } = launcher;
  const folder = dirname(file);
  if (isTaken(file)) refuse(`${file} belongs to another program. Remove or rename it, and try again.`);
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, text, { mode: 0o755 });
  } catch (error) {
    if (!isMac) throw error;
    await writeAsAdministrator(launcher);
  }
  // An app opened from the Finder does not have the PATH that terminals have.
  const isOnPath =
    isMac || process.env.PATH?.split(delimiter).some((entry) => entry.replace(/[\\/]$/, '') === folder);
  const first = isOnPath ? 'Open a terminal' : `Add ${folder} to your PATH, open a terminal`;
  return `${first} and type: stars --help\n\nTo remove the command, delete ${file}.`;
}

export async function installCommand({ window, log }: Desktop): Promise<void> {
  const outcome = await writeLauncher().then(
    (detail) => ({ message: 'The stars command is installed.', detail }),
    (error: unknown) => {
      log.fault('installing the command', error);
      const detail =
        error instanceof StarsError
          ? error.message
          : 'Stars was not allowed to write it. Try again, or ask whoever manages this computer.';
      return { message: 'The stars command was not installed.', detail };
    },
  );
  await dialog.showMessageBox(window, outcome);
}
