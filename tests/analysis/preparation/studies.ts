import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inlineCompute, type Compute } from '../../../src/common/compute.ts';
import { rowOf, type Study } from '../../../src/study/dataset.ts';
import type { Exclusion } from '../../../src/study/groups/group.ts';
import type { ParameterValues } from '../../../src/analysis/base/parameters.ts';
import { prepareDataset } from '../../../src/analysis/prepare/prepare-dataset.ts';
import { randomSource } from '../../support/random.ts';
import { studyOf } from '../../support/study.ts';

const DOSES = ['none', 'low', 'high'];

/** Twelve unevenly loaded samples in three doses and two batches. Low values are 0, and a few are missing. */
export function intensityStudy(symbols = 120): Study {
  const { normal, uniform } = randomSource(7);
  const samples = Array.from({ length: 12 }, (_, sample) => ({
    dose: sample % 3,
    batch: sample < 5 ? 1 : 2,
    load: 0.5 * normal(),
  }));
  const rows = Array.from({ length: symbols }, (_, row) => {
    const [level, effect, shift] = [20 + 2.5 * normal(), row % 10 === 0 ? 1 : 0, 0.5 * normal()];
    const values = samples.map(({ dose, batch, load }) => {
      const log = level + load + effect * dose + shift * batch + 0.3 * normal();
      return uniform() < 0.03 ? NaN : log < 17.5 ? 0 : Math.round(2 ** log);
    });
    return [`P${row}`, values] as const;
  });
  const onlyHigh = samples.map(({ dose }, sample) => (dose === 2 ? 4e5 + 1000 * sample : 0));
  return studyOf(
    { ...Object.fromEntries(rows), onlyHigh, never: samples.map(() => NaN) },
    { Dose: samples.map(({ dose }) => DOSES[dose]), Batch: samples.map(({ batch }) => batch) },
    'linear',
  );
}

/** The same as a data folder. Its first suggested groups are the doses. */
export function writeIntensities(folder: string): string {
  const {
    samples: { ids, attributes },
    datasets: [{ symbols, matrix }],
  } = intensityStudy();
  const write = (name: string, rows: unknown[][]) =>
    writeFileSync(join(folder, name), rows.map((row) => `${row.join(',')}\n`).join(''));
  mkdirSync(folder, { recursive: true });
  write('Metadata.csv', [
    ['Sample_ID', ...attributes.map(({ name }) => name)],
    ...ids.map((id, sample) => [id, ...attributes.map(({ values }) => values[sample])]),
  ]);
  write('Data.csv', [['Symbol', ...ids], ...symbols.map((symbol, row) => [symbol, ...rowOf(matrix, row)])]);
  return folder;
}

export function prepared(
  { samples, datasets: [raw] }: Study,
  steps: ParameterValues,
  compute: Compute = inlineCompute,
  exclusions: Exclusion[] = [],
) {
  return prepareDataset({ raw, samples, exclusions, steps, forDisplay: true }, compute);
}

/** IL6 comes up three cycles earlier in B, where one cycle's worth less was loaded: 16 times as much. */
export function ctStudy() {
  return studyOf(
    {
      GAPDH: [18, 18.2, 17.8, 19, 19.2, 18.8],
      ACTB: [16.1, 16.1, 15.8, 17.1, 17.1, 16.8],
      IL6: [28.1, 28, 27.9, 24.9, 25.3, 24.8],
      TNF: [25, 25.3, NaN, 26.2, 26, 25.9],
    },
    { Arm: ['A', 'A', 'A', 'B', 'B', 'B'] },
    'ct',
  );
}
