import { BrowserWindow, nativeTheme, screen, type Rectangle } from 'electron';
import { fileURLToPath } from 'node:url';
import { PAGE_URL } from './page.ts';
import type { Settings } from './settings.ts';

/** A place on a monitor that has since been unplugged is forgotten. */
function placeFor(bounds: Rectangle | null): Partial<Rectangle> {
  const isVisible = ({ x, y, width }: Rectangle): boolean =>
    screen
      .getAllDisplays()
      .some(
        ({ workArea: area }) =>
          x + width > area.x + 100 &&
          x < area.x + area.width - 100 &&
          y >= area.y - 10 &&
          y < area.y + area.height - 100,
      );
  if (bounds && isVisible(bounds)) return bounds;
  const { width, height } = screen.getPrimaryDisplay().workAreaSize;
  return { width: Math.min(width, 1440), height: Math.min(height, 920) };
}

export function createWindow(settings: Settings): BrowserWindow {
  const window = new BrowserWindow({
    ...placeFor(settings.values.bounds),
    minWidth: 1024,
    minHeight: 640,
    title: 'Stars',
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1d22' : '#ffffff',
    webPreferences: {
      preload: fileURLToPath(new URL('../preload/preload.cjs', import.meta.url)),
      contextIsolation: true,
      sandbox: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  if (settings.values.maximized) window.maximize();
  window.on('close', () => {
    settings.change({ bounds: window.getNormalBounds(), maximized: window.isMaximized() });
  });
  // The work is in the engine, so a page that crashed only needs loading again.
  window.webContents.on('render-process-gone', (_, { reason }) => {
    if (['crashed', 'oom', 'killed'].includes(reason)) window.reload();
  });
  void window.loadURL(PAGE_URL);
  return window;
}
