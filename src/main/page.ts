/** Serves the page from a scheme of our own, and keeps it from reaching anything else. */
import { app, protocol, session } from 'electron';
import { readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const SCHEME = 'stars';
export const PAGE_URL = `${SCHEME}://app/index.html`;
const FILES = fileURLToPath(new URL('../renderer', import.meta.url));

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // Mantine and ECharts position their elements with style attributes.
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' blob: data:",
  "font-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.ttf': 'font/ttf',
  '.woff2': 'font/woff2',
};

export function isOwnPage(url: string | undefined): boolean {
  return url?.split('#')[0] === PAGE_URL;
}

function fileAt(url: string): string {
  const { host, pathname } = new URL(url);
  try {
    const file = join(FILES, decodeURIComponent(pathname));
    return host === 'app' && file.startsWith(FILES + sep) ? file : '';
  } catch {
    return '';
  }
}

async function respond({ url }: Request): Promise<Response> {
  const file = fileAt(url);
  const body = file && (await readFile(file).catch(() => null));
  if (!body) return new Response(null, { status: 404 });
  const type = TYPES[extname(file)] ?? 'application/octet-stream';
  return new Response(body, {
    headers: { 'Content-Type': type, 'Content-Security-Policy': POLICY, 'X-Content-Type-Options': 'nosniff' },
  });
}

/** Before the app is ready. */
export function declarePage(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true } },
  ]);
  app.on('web-contents-created', (_, contents) => {
    contents.on('will-navigate', (event) => event.preventDefault());
    contents.on('will-attach-webview', (event) => event.preventDefault());
    contents.on('will-frame-navigate', (event) => event.preventDefault());
    // An address that the page chose could carry data away, even through the system's browser.
    contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  });
}

export function servePage(): void {
  protocol.handle(SCHEME, respond);
  session.defaultSession.setPermissionRequestHandler((_, __, decide) => decide(false));
  session.defaultSession.setPermissionCheckHandler(() => false);
  // Files are written by the engine alone, where the user chose.
  session.defaultSession.on('will-download', (event) => event.preventDefault());
  // A second guard behind the page's policy.
  const urls = ['http', 'https', 'ws', 'wss', 'file'].map((scheme) => `${scheme}://*/*`);
  session.defaultSession.webRequest.onBeforeRequest({ urls }, ({ webContents }, decide) =>
    decide({ cancel: Boolean(webContents) }),
  );
  // The spelling checker would download dictionaries.
  session.defaultSession.setSpellCheckerLanguages([]);
}
