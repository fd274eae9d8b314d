import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { DOWNLOADS_FOLDER } from '../../../src/portal/web/content/downloads.ts';
import { root } from '../../setup/shell.js';
import { logoSvg } from '../logo.ts';
import { writeDownloads } from './downloads.ts';
import { copyIdentifiers } from './identifiers.ts';
import { buildPages } from './pages.ts';

const SITE = join(root, 'out/site');

/** The portal sends the `.gz` beside a file to browsers that accept it. */
function compressAssets(): void {
  const assets = join(SITE, 'assets');
  for (const name of readdirSync(assets).filter((file) => /\.(js|css)$/.test(file)))
    writeFileSync(join(assets, `${name}.gz`), gzipSync(readFileSync(join(assets, name)), { level: 9 }));
}

export async function buildSite(): Promise<void> {
  await buildPages(join(root, 'src/portal/web'), SITE);
  compressAssets();
  writeFileSync(join(SITE, 'favicon.svg'), await logoSvg());
  mkdirSync(join(SITE, DOWNLOADS_FOLDER));
  await writeDownloads(join(SITE, DOWNLOADS_FOLDER));
  copyIdentifiers(join(SITE, DOWNLOADS_FOLDER));
}
