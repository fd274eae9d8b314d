/** Rebuilds the bundled packs in annotations/. Usage: npm run annotations */
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACK_ENDING } from '../../src/analysis/base/genes/pack.ts';
import { BUNDLED_PACKS } from '../../src/engine/annotation-store.ts';
import { encodePack } from '../../src/formats/annotations/encode.ts';
import { say } from '../setup/shell.js';
import { humanPacks } from './human.ts';
import { rodentPacks } from './rodents.ts';

const packs = [...humanPacks(), ...rodentPacks()].map(encodePack);
mkdirSync(BUNDLED_PACKS, { recursive: true });
for (const file of readdirSync(BUNDLED_PACKS))
  if (file.endsWith(PACK_ENDING)) rmSync(join(BUNDLED_PACKS, file));
for (const { key, bytes } of packs) {
  writeFileSync(join(BUNDLED_PACKS, `${key}${PACK_ENDING}`), bytes);
  say(`${key}: ${(bytes.length / 1e6).toFixed(1)} MB`);
}
