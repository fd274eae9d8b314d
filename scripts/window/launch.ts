/** Starts the built app under Playwright, for the window's tests, benchmark, screenshots and tutorials. */
import { _electron, type ElectronApplication, type Page } from '@playwright/test';
import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { MenuId } from '../../src/main/menu.ts';

export interface DrivenApp {
  app: ElectronApplication;
  page: Page;
  /** Answers the next file or folder dialog, which Playwright cannot drive. */
  willPick(path: string): Promise<void>;
  menu(id: MenuId): Promise<void>;
  resize(width: number, height: number): Promise<void>;
}

export interface LaunchOptions {
  args?: string[];
  /** Added to this process's environment. */
  env?: Record<string, string>;
  /** The folder of a build for some vendor; by default the source build. */
  build?: string;
  /** The executable of a test package, to start instead of a build. */
  packaged?: string;
}

/** Settings and new workspaces go under `home`. */
export async function launchApp(
  home: string,
  { args = [], env, packaged, build = resolve(import.meta.dirname, '../../out/node') }: LaunchOptions = {},
): Promise<DrivenApp> {
  const executablePath = packaged ?? process.env.STARS_ELECTRON;
  if (!executablePath) throw new Error('Run this through scripts/window.js, which finds Electron.');
  const documents = join(home, 'Documents');
  mkdirSync(documents, { recursive: true });
  const app = await _electron.launch({
    executablePath,
    env: { ...(process.env as Record<string, string>), ...env },
    // Playwright would otherwise pin the page to the light theme.
    colorScheme: null,
    timeout: 120_000,
    args: [
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      `--user-data-dir=${join(home, 'settings')}`,
      ...(packaged ? [] : [build]),
      ...args,
    ],
  });
  await app.evaluate(({ app }, folder) => app.setPath('documents', folder), documents);
  // Nobody is there to answer the question before closing.
  await app.evaluate(({ dialog }) => void (dialog.showMessageBoxSync = () => 1));
  const page = await app.firstWindow({ timeout: 120_000 });
  return {
    app,
    page,
    willPick: (picked) =>
      app.evaluate(({ dialog }, path) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] });
        dialog.showSaveDialog = async () => ({ canceled: false, filePath: path });
      }, picked),
    async menu(wanted) {
      // A page that is still loading would not hear the command.
      await page.locator('#root button').first().waitFor({ state: 'attached' });
      await app.evaluate(({ Menu }, id) => {
        const item = Menu.getApplicationMenu()?.getMenuItemById(id);
        if (!item?.enabled) throw new Error(`The menu item ${id} is missing or disabled`);
        item.click();
      }, wanted);
    },
    async resize(width, height) {
      await app.evaluate(
        ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setBounds({ x: 0, y: 0, ...size }),
        { width, height },
      );
      await page.waitForFunction((wanted) => Math.abs(window.innerWidth - wanted) < 20, width);
    },
  };
}
