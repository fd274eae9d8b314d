import { ipcMain } from 'electron';
import { z } from 'zod';
import { refuse, toReport } from '../common/errors.ts';
import { DESKTOP_METHODS, type Desktop, type DesktopMethod, type DesktopName } from './desktop-methods.ts';
import type { Reply } from './messages.ts';
import { isOwnPage } from './page.ts';

const text = (value: unknown): string => z.string().parse(value);

async function callDesktop(name: string, input: unknown, desktop: Desktop): Promise<Reply> {
  try {
    if (!Object.hasOwn(DESKTOP_METHODS, name)) refuse(`The desktop has no method “${name}”.`);
    const method: DesktopMethod = DESKTOP_METHODS[name as DesktopName];
    return { output: await method.handle(method.input.parse(input), desktop) };
  } catch (error) {
    desktop.log.fault(Object.hasOwn(DESKTOP_METHODS, name) ? name : 'unknown method', error);
    return { error: toReport(error) };
  }
}

/** Answers the preload's four channels, and only for Stars' own page. */
export function serveWindow(desktop: Desktop, open: (path: string) => void): void {
  const { engine, window } = desktop;
  const handlers: Record<string, (...values: unknown[]) => unknown> = {
    // Sent as events are: a returned value could overtake the view that the call gave rise to.
    async call(id, name, input) {
      const reply = await engine.call(text(name), input, text(id));
      if (!window.isDestroyed()) window.webContents.send('reply', id, reply);
    },
    cancel: (id) => engine.cancel(text(id)),
    desktop: (name, input) => callDesktop(text(name), input, desktop),
    // A File that the page made itself has no path.
    drop: (path) => text(path) !== '' && open(text(path)),
  };
  for (const [channel, handle] of Object.entries(handlers)) {
    ipcMain.handle(channel, ({ sender, senderFrame }, ...values: unknown[]) => {
      const isOwnFrame = sender === window.webContents && senderFrame?.parent === null;
      if (!isOwnFrame || !isOwnPage(senderFrame.url)) throw new Error('Unknown sender');
      return handle(...values);
    });
  }
}
