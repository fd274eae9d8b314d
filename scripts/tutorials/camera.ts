/** Photographs the window once it has come to rest, however long that takes on this computer. */
import type { Locator } from '@playwright/test';
import { tmpdir } from 'node:os';
import { root } from '../setup/shell.js';
import type { DrivenApp } from '../window/launch.ts';
import { SCREEN } from './timeline.ts';

declare global {
  /** In the page: the timers that have yet to fire. */
  var pendingTimers: Set<number>;
  /** In the page: more letters are to come. */
  var isTyping: boolean | undefined;
  /** In the main process: the page's calls. */
  var calls: { begun: number; ended: number };
}

const PATIENCE_MS = 240_000;

function watchTimers(): void {
  const { setTimeout: set, clearTimeout: clear } = window as Window;
  globalThis.pendingTimers = new Set();
  Object.assign(window, {
    setTimeout(work: () => void, ms = 0): number {
      // Notices close by such timers, and would be gone before a slow computer had photographed them.
      if (ms >= 3000) return 0;
      // A field acts when typing pauses, and the wait for a picture is no such pause.
      if (ms >= 300 && globalThis.isTyping) return 0;
      const id = set(() => (pendingTimers.delete(id), work()), ms);
      pendingTimers.add(id);
      return id;
    },
    clearTimeout: (id: number): void => (pendingTimers.delete(id), clear(id)),
  });
}

export async function prepareWindow({ app, page }: DrivenApp): Promise<void> {
  page.setDefaultTimeout(60_000);
  await app.evaluate(({ BrowserWindow, ipcMain }, { width, height }) => {
    const [window] = BrowserWindow.getAllWindows();
    window.setMenuBarVisibility(false);
    window.setBounds({ x: 0, y: 0, width, height });
    window.setContentSize(width, height);
    // Electron has no public way to see a call that is under way.
    type Handler = (...args: unknown[]) => unknown;
    const handlers = (ipcMain as unknown as { _invokeHandlers: Map<string, Handler> })._invokeHandlers;
    globalThis.calls = { begun: 0, ended: 0 };
    for (const [channel, handler] of handlers)
      handlers.set(channel, async (...args) => {
        calls.begun++;
        try {
          return await handler(...args);
        } finally {
          calls.ended++;
        }
      });
  }, SCREEN);
  await page.emulateMedia({ colorScheme: 'light', reducedMotion: 'reduce' });
  await page.addInitScript(watchTimers);
  await page.reload();
  await page.waitForFunction((size) => innerWidth === size.width && innerHeight === size.height, SCREEN);
}

async function pageIsIdle(): Promise<boolean> {
  await document.fonts.ready;
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  return pendingTimers.size === 0 && !document.querySelector('[aria-busy=true], .mantine-Loader-root');
}

export async function settle({ app, page }: DrivenApp): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  let before = -1;
  while (Date.now() < deadline) {
    const isIdle = await page.evaluate(pageIsIdle);
    const { begun, ended } = await app.evaluate(() => calls);
    if (isIdle && ended === begun && begun === before) return;
    before = isIdle && ended === begun ? begun : -1;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error('The window did not come to rest.');
}

/** Saves a picture in which `home` reads `~`, and returns the text that it shows. */
export async function photograph({ page }: DrivenApp, home: string, path: string): Promise<string> {
  const text = await page.evaluate((folder) => {
    const nodes = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let node = nodes.nextNode(); node; node = nodes.nextNode())
      if (node.nodeValue?.includes(folder)) node.nodeValue = node.nodeValue.replaceAll(folder, '~');
    const typed = [...document.querySelectorAll('input')].map(({ value }) => value);
    return [document.body.innerText, ...typed].join('\n');
  }, home);
  const leak = text.split('\n').find((line) => line.includes(root) || line.includes(tmpdir()));
  if (leak) throw new Error(`The window shows a path of this computer: ${leak}`);
  await page.screenshot({ path, scale: 'css', animations: 'disabled' });
  return text;
}

/** The system draws a drop-down list outside the page, where no picture sees it. This draws its options inside. */
export function drawOptions(select: Locator): Promise<void> {
  return select.evaluate((field: HTMLSelectElement) => {
    const list = document.body.appendChild(document.createElement('div'));
    list.id = 'drawn-options';
    list.style.cssText = `position: fixed; z-index: 9999; padding: 4px; font-size: 13px; white-space: nowrap;
      background: white; border: 1px solid #ced4da; border-radius: 6px; box-shadow: 0 4px 12px #0003`;
    for (const { label, selected } of field.options) {
      const row = list.appendChild(document.createElement('div'));
      row.textContent = label;
      row.style.cssText = `padding: 4px 8px; background: ${selected ? 'var(--stars-selected)' : 'none'}`;
    }
    const { left, top, bottom, width } = field.getBoundingClientRect();
    list.style.minWidth = `${width}px`;
    list.style.left = `${Math.min(left, innerWidth - list.offsetWidth - 4)}px`;
    list.style.top = `${bottom + list.offsetHeight < innerHeight ? bottom : top - list.offsetHeight}px`;
  });
}
