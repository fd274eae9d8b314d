import { app, nativeTheme, type BrowserWindow } from 'electron';
import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { WorkspaceView } from '../engine/view.ts';
import { guardClosing } from './closing.ts';
import { commandIn, runCommand } from './command-line.ts';
import { EngineHost } from './engine-host.ts';
import { serveWindow } from './ipc.ts';
import { installMenu, menuStateOf } from './menu.ts';
import type { WindowEvent } from './messages.ts';
import { declarePage, servePage } from './page.ts';
import { asOpened, WORKSPACE_EXTENSION } from './places.ts';
import { Settings } from './settings.ts';
import { createWindow } from './window.ts';

/** The workspace or data folder named on a command line. */
function pathIn(commandLine: string[], folder: string): string | undefined {
  return commandLine
    .slice(1)
    .filter((word) => !word.startsWith('-'))
    .map((word) => resolve(folder, word))
    .findLast((path) => path !== resolve(app.getAppPath()) && existsSync(path) && !/\.[cm]?js$/.test(path));
}

async function start(): Promise<void> {
  const settings = new Settings(join(app.getPath('userData'), 'settings.json'));
  const { open: lastOpen } = settings.values;
  let firstPath = pathIn(process.argv, process.cwd()) ?? (lastOpen && existsSync(lastOpen) ? lastOpen : null);
  let isPageListening = false;
  let menuState = menuStateOf(null);

  function send(event: WindowEvent): void {
    if (!window.isDestroyed()) window.webContents.send('event', event);
  }

  function showMenu(): void {
    installMenu(menuState, settings, (command) => send({ kind: 'command', command }));
  }

  function follow(view: WorkspaceView | null): void {
    if (window.isDestroyed()) return;
    settings.noteOpen(view?.path ?? null);
    window.setTitle(view?.path ? `${basename(view.path, WORKSPACE_EXTENSION)} – Stars` : 'Stars');
    if (isDeepStrictEqual(menuState, menuStateOf(view))) return;
    menuState = menuStateOf(view);
    showMenu();
  }

  function open(path: string): void {
    if (!isPageListening) {
      firstPath = path;
      return;
    }
    const opened = asOpened(path);
    engine.grant(opened.path);
    send({ kind: 'opened', opened });
  }

  function takeFirstPath(): string | null {
    const path = isPageListening ? null : firstPath;
    isPageListening = true;
    return path;
  }

  const engine = new EngineHost((event) => {
    if (event.kind === 'view') follow(event.view);
    send(event);
  });
  declarePage();
  app.on('open-file', (_, path) => open(path));
  await app.whenReady();

  nativeTheme.themeSource = settings.values.theme;
  engine.start();
  servePage();
  showMenu();
  const window: BrowserWindow = createWindow(settings);
  guardClosing(window, engine);
  serveWindow({ window, engine, settings, takeFirstPath }, open);

  app.on('second-instance', (_, commandLine, folder) => {
    if (window.isDestroyed()) return;
    if (window.isMinimized()) window.restore();
    window.focus();
    const path = pathIn(commandLine, folder);
    if (path) open(path);
  });
  app.on('window-all-closed', () => app.quit());
  app.once('will-quit', (event) => {
    event.preventDefault();
    void engine.stop().then(() => app.exit());
  });
}

const command = commandIn(process.argv);
if (command) await runCommand(command);
else if (app.requestSingleInstanceLock()) void start();
else app.quit();
