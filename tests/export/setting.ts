import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import { afterAll } from 'vitest';
import type { ParameterValues } from '../../src/analysis/base/parameters.ts';
import type { Engine } from '../../src/engine/engine.ts';
import { importFolder } from '../support/engine.ts';
import { randomSource } from '../support/random.ts';

/** Gives empty folders, which are removed after the file's tests. */
export function scratchFolders(): () => string {
  const root = mkdtempSync(join(tmpdir(), 'stars-export-'));
  afterAll(() => rmSync(root, { recursive: true }));
  return () => mkdtempSync(join(root, 'folder-'));
}

export function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) =>
      join(entry.parentPath, entry.name)
        .slice(folder.length + 1)
        .replaceAll('\\', '/'),
    )
    .sort();
}

/** Names that a spreadsheet, a file system, a web page or R would take for something else. */
export const AWKWARD = [
  'SEPT2',
  '2310009E13',
  '=1+1',
  '-ctrl',
  '@home',
  'TNF-α',
  'CON',
  'a/b',
  'Cd4',
  'CD4',
  '<b>"x"</b>',
];
export const SYMBOLS = [...AWKWARD, 'TP53', 'EMPTY'];

/** Twelve samples: ER is − in the first six and + in the rest, in which each symbol is higher. */
export function writeDataFolder(folder: string, { seed = 1, prefix = 'S', size = 1 } = {}): string {
  const { normal } = randomSource(seed);
  const ids = Array.from({ length: 12 }, (_, index) => `${prefix}${index + 1}`);
  const metadata = ids.map((id, index) => [
    id,
    id,
    index < 6 ? '-' : '+',
    index < 6 ? 'Control' : 'Treated',
    index - 2,
  ]);
  const rows = SYMBOLS.map((symbol) => [
    symbol,
    ...ids.map((_, index) => (symbol === 'EMPTY' ? '' : size * (8 + normal() / 3 + (index < 6 ? 0 : 1)))),
  ]);
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, 'Metadata.csv'),
    Papa.unparse([['Sample_ID', 'Subject_title', 'ER', 'Arm', 'Day'], ...metadata]),
  );
  writeFileSync(join(folder, 'Data.csv'), Papa.unparse([['Log2 expression'], ['Symbol', ...ids], ...rows]));
  return folder;
}

export async function openData(engine: Engine, folder: string): Promise<void> {
  await importFolder(engine, writeDataFolder(folder), { name: 'Study' });
}

export async function compare(
  engine: Engine,
  column = 'Arm',
  parameters: ParameterValues = {},
): Promise<string> {
  const groups = await engine.call('groups.fromColumn', { column });
  return engine.call('analysis.run', {
    analysis: 'compare',
    groups,
    parameters: { test: 'welch', ...parameters },
  });
}
