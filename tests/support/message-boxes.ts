import type { ElectronApplication } from '@playwright/test';
import { eventually } from './portal.ts';

/** Stands in for the system's message boxes, which Playwright cannot drive. Each stays open until it is pressed. */
export async function watchMessageBoxes(app: ElectronApplication) {
  const open = await app.evaluateHandle(({ dialog }) => {
    const open: { text: string; press(label: string): void }[] = [];
    dialog.showMessageBox = (...args: unknown[]) =>
      new Promise((resolve) => {
        const { message, detail, buttons = ['OK'] } = args.at(-1) as Electron.MessageBoxOptions;
        open.push({
          text: `${message} ${detail}`,
          press(label) {
            if (!buttons.includes(label)) throw new Error(`“${message}” has no button ${label}`);
            resolve({ response: buttons.indexOf(label), checkboxChecked: false });
          },
        });
      });
    return open;
  });
  const shown = () => open.evaluate((boxes) => boxes.map(({ text }) => text));
  const next = () => eventually(async () => (await shown())[0], 'a message box');
  return {
    shown,
    next,
    /** Waits for a box, presses its button, and resolves to its text. */
    async press(label = 'OK'): Promise<string> {
      const text = await next();
      await open.evaluate((boxes, label) => boxes.shift()!.press(label), label);
      return text;
    },
  };
}
