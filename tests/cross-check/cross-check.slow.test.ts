import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Papa from 'papaparse';
import { afterAll, describe, expect, test } from 'vitest';
import { ANALYSES } from '../../src/analysis/analyses/index.ts';
import { inlineCompute } from '../../src/common/compute.ts';
import { isNumberColumn, rowCountOf, type Table } from '../../src/analysis/results/result.ts';
import { runAnalysis } from '../../src/analysis/analyses/run-analysis.ts';
import { legalFileName } from '../../src/common/wording.ts';
import { comparisonOf } from '../../src/engine/exports/pack/r-script.ts';
import { unguarded } from '../../src/study/cells/formula-guard.ts';
import { expectEqualToR } from '../support/agreement.ts';
import { bundledLibrary } from '../support/genes.ts';
import { packOf } from '../support/pack.ts';
import { casesOf } from './case.ts';
import { realCasesOf } from './real-data.ts';

const kept = process.env.STARS_KEEP_PACKS;
const root = kept ?? mkdtempSync(join(tmpdir(), 'stars-cross-check-'));
mkdirSync(root, { recursive: true });
afterAll(() => {
  if (!kept) rmSync(root, { recursive: true });
});

/** The script judges itself too; this second comparison keeps a fault in that from passing unseen. */
function expectRecomputed(topic: string, table: Table, folder: string) {
  const text = readFileSync(join(folder, 'recomputed', `${legalFileName(table.id)}.csv`), 'utf8');
  const [header, ...rows] = Papa.parse<string[]>(text.replace(/\n$/, ''), { delimiter: ',' }).data;
  expect(rows.length, `rows of ${table.id}`).toBe(rowCountOf(table));
  for (const column of table.columns) {
    const comparison = comparisonOf(column);
    const at = header.findIndex((key) => unguarded(key) === column.key);
    if (at < 0 && comparison === 'text') continue;
    expect(at, `${table.id}.${column.key} is recomputed`).toBeGreaterThanOrEqual(0);
    const cells = rows.map((row) => row[at]);
    if (isNumberColumn(column) && comparison !== 'name' && comparison !== 'text') {
      const numbers = cells.map((cell) => (cell === '' ? null : Number(cell.replace('Inf', 'Infinity'))));
      expectEqualToR(topic, comparison, column.values, numbers);
    } else {
      expect(cells.map(unguarded), `${table.id}.${column.key}`).toEqual(column.values);
    }
  }
}

for (const { definition } of ANALYSES) {
  const { id } = definition;
  const cases = await casesOf(id);

  describe(id, () => {
    test('has a case', () => {
      expect(cases.length, `tests/cross-check/cases/${id}.ts must export CASES`).toBeGreaterThan(0);
    });

    const real = realCasesOf(id);
    for (const item of [...cases, ...real]) {
      test(item.name, { timeout: 600_000 }, async () => {
        const { study, request } = await item.prepare(id);
        const output = await runAnalysis(study, request, inlineCompute, bundledLibrary);
        const folder = join(root, legalFileName(`${id} ${item.name}`));
        rmSync(folder, { recursive: true, force: true });
        await packOf(folder, study, request, output);

        const run = spawnSync('Rscript', ['--vanilla', join(folder, 'reproduce.R')], { encoding: 'utf8' });
        expect(run.status, `${run.error?.message ?? ''}${run.stdout}${run.stderr}`).toBe(0);
        const topic = `Exported R script | ${id} | ${real.includes(item) ? 'real' : 'awkward'}`;
        for (const table of output.tables) expectRecomputed(topic, table, folder);
      });
    }
  });
}
