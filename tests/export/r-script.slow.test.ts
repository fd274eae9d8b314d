/** The parts of the R script that every analysis shares. tests/cross-check runs each analysis's own. */
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { inlineCompute } from '../../src/common/compute.ts';
import { runAnalysis } from '../../src/analysis/analyses/run-analysis.ts';
import { packOf } from '../support/pack.ts';
import { randomSource } from '../support/random.ts';
import { requestOf, studyOf } from '../support/study.ts';
import { AWKWARD, scratchFolders } from './setting.ts';

const scratch = scratchFolders();

async function awkwardPack(): Promise<string> {
  const { normal } = randomSource(1);
  const symbols = [...AWKWARD, 'NA', "'=quoted", 'back\\slash"', 'two\nlines', '# no comment', '😀'];
  const levels = ['+', '"); stop("β'];
  const study = studyOf(
    Object.fromEntries(symbols.map((symbol) => [symbol, Array.from({ length: 8 }, normal)])),
    {
      Group: Array.from({ length: 8 }, (_, sample) => levels[sample % 2]),
    },
  );
  study.samples.ids = ['007', 'NA', '-1', 'Symbol', 'é', 'a,b', 'TRUE', '1e3'];
  study.datasets[0].dataType = 'RNA';
  study.datasets[0].annotations = [{ name: 'Description', values: symbols }];
  const request = requestOf(study, 'compare', { by: 'Group', levels, parameters: { test: 'welch' } });
  const folder = join(scratch(), 'a pack');
  await packOf(folder, study, request, await runAnalysis(study, request, inlineCompute));
  return folder;
}

function rscript(args: string[], options: { cwd?: string; env?: NodeJS.ProcessEnv } = {}) {
  const { status, stdout, stderr } = spawnSync('Rscript', ['--vanilla', ...args], {
    ...options,
    encoding: 'utf8',
  });
  return { status, said: stdout + stderr };
}

const AGREES = { status: 0, said: expect.stringContaining('comparison: R agrees with Stars.') as unknown };

test.each(['C', 'C.UTF-8'])('any name survives in the locale %s', async (LC_ALL) => {
  expect(rscript([join(await awkwardPack(), 'reproduce.R')], { env: { ...process.env, LC_ALL } })).toEqual(
    AGREES,
  );
});

test('it can be sourced, as in RStudio', async () => {
  expect(rscript(['-e', 'source("reproduce.R")'], { cwd: await awkwardPack() })).toEqual(AGREES);
});

test('it fails, and says where, when a reported number is off by a hundred-thousandth', async () => {
  const folder = await awkwardPack();
  const file = join(folder, 'tables/comparison.csv');
  const lines = readFileSync(file, 'utf8').split('\n');
  const p = lines[0].split(',').indexOf('p');
  lines[2] = lines[2]
    .split(',')
    .map((cell, at) => (at === p ? Number(cell) * 1.00001 : cell))
    .join();
  writeFileSync(file, lines.join('\n'));
  const { status, said } = rscript([join(folder, 'reproduce.R')]);
  expect(status).toBe(1);
  expect(said).toContain('p: 1 differ, first in row 2');
});
