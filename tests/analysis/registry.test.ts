/** What holds for every analysis, shown on the inputs of its cross-check cases. */
import { isDeepStrictEqual } from 'node:util';
import { afterAll, describe, expect, test } from 'vitest';
import { ANALYSES } from '../../src/analysis/analyses/index.ts';
import type { Definition } from '../../src/analysis/base/analysis.ts';
import { isNumberColumn, rowCountOf, type Output } from '../../src/analysis/results/result.ts';
import { runAnalysis } from '../../src/analysis/analyses/run-analysis.ts';
import { Pool } from '../../src/engine/pool/pool.ts';
import { casesOf } from '../cross-check/case.ts';
import { bundledLibrary } from '../support/genes.ts';
import { openRequest } from '../support/results.ts';

const pool = new Pool(3);
afterAll(() => pool.close());

const UNFINISHED =
  /\bNaN\b|undefined|\[object|\bnull\b|Infinity| {2}|[^.]\.\.(?!\.)|\bfalse\b(?! (hit|discover|positive))/;

function expectDistinct(names: readonly string[]) {
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
}

function expectSentences(text: string) {
  expect(text).toMatch(/^\S.*[.?]$/s);
  expect(text).not.toMatch(UNFINISHED);
}

function expectSoundDefinition({ id, description, parameters }: Definition) {
  expect(id).toMatch(/^[a-z]+(-[a-z]+)*$/);
  expectSentences(description);
  for (const parameter of Object.values(parameters)) {
    expectSentences(parameter.help);
    if (parameter.type === 'choice')
      expect(parameter.options.map(({ value }) => value)).toContain(parameter.default);
    if (!parameter.shownWhen) continue;
    const other = parameters[parameter.shownWhen.key];
    expect(other).toBeDefined();
    if (other.type === 'choice')
      expect(other.options.map(({ value }) => value)).toEqual(
        expect.arrayContaining([...parameter.shownWhen.values]),
      );
  }
}

function expectSoundOutput(
  { summary, methods, tables, figures, notes, references }: Output,
  { parameters }: Definition,
) {
  const texts = [summary, methods, ...figures.map(({ legend }) => legend), ...notes.map(({ text }) => text)];
  for (const text of [...texts, ...references]) expectSentences(text);
  expectDistinct(tables.map(({ id }) => id));
  expectDistinct(figures.map(({ id }) => id));
  expectDistinct(references);
  for (const { action } of notes.flatMap(({ choices }) => choices ?? []))
    for (const key in action.parameters) expect(parameters).toHaveProperty([key]);
  for (const table of tables) {
    const keys = table.columns.map(({ key }) => key);
    expectDistinct(keys);
    if (table.sorting) expect(keys).toContain(table.sorting.key);
    for (const column of table.columns) {
      expect(column.values.length, `${table.id}.${column.key}`).toBe(rowCountOf(table));
      if (!isNumberColumn(column) || column.kind === 'number') continue;
      const isSound = column.kind === 'p' ? (p: number) => p >= 0 && p <= 1 : Number.isInteger;
      expect(
        [...column.values].filter((value) => !Number.isNaN(value) && !isSound(value)),
        column.key,
      ).toEqual([]);
    }
  }
}

test('ids, names and kernel names are unique', () => {
  expectDistinct(ANALYSES.map(({ definition }) => definition.id));
  expectDistinct(ANALYSES.map(({ definition }) => definition.name));
  expectDistinct([...new Set(ANALYSES.flatMap(({ kernels }) => kernels))].map(({ name }) => name));
});

for (const { definition } of ANALYSES) {
  const cases = await casesOf(definition.id);

  describe(definition.id, () => {
    test('has a sound definition, and cases', () => {
      expectSoundDefinition(definition);
      expect(cases.length).toBeGreaterThan(0);
    });

    for (const item of cases) {
      test(item.name, async () => {
        const { study, request } = await item.prepare(definition.id);
        const { output, explain, plot } = await openRequest(study, request);
        expectSoundOutput(output, definition);
        const pooled = await runAnalysis(study, request, pool.compute(), bundledLibrary);
        // The first comparison is quick, but tells apart NaNs whose bits differ.
        if (!isDeepStrictEqual(pooled, output)) expect(pooled, 'on three threads').toEqual(output);

        for (const table of output.tables) {
          for (const column of table.columns.filter(isNumberColumn).filter(({ kind }) => kind === 'p')) {
            // One cell with a p-value and one without.
            const rows = [column.values.findLastIndex((p) => p >= 0), column.values.findIndex(Number.isNaN)];
            for (const row of rows.filter((index) => index >= 0)) {
              const { steps } = await explain(table.id, row, column.key);
              expect(steps.length).toBeGreaterThan(0);
              for (const { text } of steps) expectSentences(text);
            }
          }
        }

        const known = new Set(study.datasets.flatMap(({ symbols }) => symbols));
        const symbols = output.tables[0].columns.find(({ kind }) => kind === 'symbol')?.values ?? [];
        const symbol = (symbols as string[]).find((name) => known.has(name));
        if (symbol) expectSentences((await plot(symbol)).legend);
      });
    }
  });
}
