import { Resvg } from '@resvg/resvg-js';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { logoSvg } from '../build/logo.ts';
import { root } from '../setup/shell.js';

/** Draws the logo as build/icon.png, from which electron-builder makes each system's icon. */
export async function writeIcon(): Promise<void> {
  const logo = await logoSvg(824);
  // The margin that macOS icons have.
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="1024" height="1024"><g transform="translate(100 100)">${logo}</g></svg>`;
  const image = new Resvg(svg, { font: { loadSystemFonts: false } }).render();
  writeFileSync(join(root, 'build/icon.png'), image.asPng());
}
