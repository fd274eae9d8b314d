import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { editedResult, FORMULAS, UNUSED_FUNCTIONS } from '../support/edited.ts';
import { scratchFolder } from '../support/engine.ts';

const PRINT = `source("reproduce.R")
for (column in unclass(edited_samples)) cat("\\nCOLUMN", paste(URLencode(enc2utf8(column), reserved = TRUE, repeated = TRUE), collapse = ";"), "\\n")`;

test('the formulas use every function', () => {
  expect(UNUSED_FUNCTIONS).toEqual([]);
});

test.each([
  ['a matrix', true, 'C'],
  ['a sheet', false, 'C.UTF-8'],
])('R applies the edits of %s itself, and gets every cell', async (_, withMatrix, LC_ALL) => {
  const { engine, resultId } = await editedResult(withMatrix);
  const folder = scratchFolder();
  await engine.call('export.pack', { resultId, folder, figures: { formats: [] } });
  const { stdout, stderr } = spawnSync('Rscript', ['--vanilla', '-e', PRINT], {
    cwd: folder,
    encoding: 'utf8',
    env: { ...process.env, LC_ALL },
  });
  expect(stdout + stderr).toContain('R agrees with Stars.');
  expect(stderr).not.toContain('NaN');

  const inR = Array.from(stdout.matchAll(/^COLUMN (.*) $/gm), ([, cells]) =>
    cells.split(';').map(decodeURIComponent),
  );
  const source = { kind: 'metadata', of: 'project' } as const;
  const keys = (await engine.call('table.columns', { source })).columns.map(({ key }) => key);
  const { rows } = await engine.call('table.page', { source, keys, start: 0, count: 99 });
  expect(keys).toEqual(expect.arrayContaining(Object.keys(FORMULAS).map((name) => `attribute:${name}`)));
  for (const [column, key] of keys.entries()) {
    const ours = rows.map(({ cells }) => cells[column]);
    expect(
      ours.some((cell) => cell !== '' && !Number.isNaN(cell)),
      key,
    ).toBe(true);
    const theirs = inR[column].map((text, row) =>
      typeof ours[row] === 'string' ? text : Number(text || NaN),
    );
    expect(theirs, key).toEqual(
      ours.map((cell): unknown =>
        typeof cell === 'number' && !Number.isNaN(cell) ? expect.closeTo(cell, 9) : cell,
      ),
    );
  }
});
