import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { inlineCompute } from '../../../src/common/compute.ts';
import type { Scale } from '../../../src/study/dataset.ts';
import type { ParameterValues } from '../../../src/analysis/base/parameters.ts';
import { numbersOf } from '../../../src/analysis/results/result.ts';
import { readDataFolder } from '../../../src/formats/data-folder.ts';
import { expectEqualToR } from '../../support/agreement.ts';
import { hasPublicData, PUBLIC_DATA } from '../../support/public-data.ts';
import { readRecorded } from '../../support/recorded.ts';
import { analyse, studyOf } from '../../support/study.ts';
import { prepared } from './studies.ts';
import { defaultSteps } from '../../../src/analysis/prepare/default-steps.ts';

type Numbers = (number | null)[];

const { rows, metadata, cases, published } = readRecorded<{
  rows: Numbers[];
  metadata: Record<string, (string | number)[]>;
  cases: { topic: string; scale: Scale; steps: ParameterValues; values: Numbers }[];
  published: {
    source: string;
    by: string;
    levels: string[];
    tested: number;
    hits: number;
    rows: number[];
    log2_fc: Numbers;
    p_adj: Numbers;
  }[];
}>('preparation/answers.json');

test.each(cases)('$steps equals $topic', async ({ topic, scale, steps, values }) => {
  const study = studyOf(
    Object.fromEntries(rows.map((row, index) => [`G${index}`, row.map((value) => value ?? NaN)])),
    metadata,
    scale,
  );
  expectEqualToR(topic, 'value', (await prepared(study, steps)).dataset.matrix.values, values);
});

describe.skipIf(!hasPublicData)('a published study, after the default steps, gives what limma gives', () => {
  test.each(published)('$source', async ({ source, by, levels, ...inR }) => {
    const { study } = await readDataFolder(join(PUBLIC_DATA, source), inlineCompute);
    const { tables, hits, figures } = await analyse(study, 'compare', {
      by,
      levels,
      preparation: defaultSteps(study.datasets[0]).steps,
      parameters: { test: 'moderated' },
    });
    const tested = [...numbersOf(tables[0], 'p').entries()].flatMap(([row, p]) =>
      Number.isNaN(p) ? [] : row,
    );
    expect([tested.length, hits?.all.length, figures[0].id]).toEqual([inR.tested, inR.hits, 'volcano']);
    for (const [key, kind] of [
      ['log2_fc', 'value'],
      ['p_adj', 'p'],
    ] as const)
      expectEqualToR(
        'Published studies, from file to result | limma, edgeR',
        kind,
        inR.rows.map((row) => numbersOf(tables[0], key)[tested[row]]),
        inR[key],
      );
  });
});
