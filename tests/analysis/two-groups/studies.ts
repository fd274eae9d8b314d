import type { Scale, Study } from '../../../src/study/dataset.ts';
import type { ParameterValues } from '../../../src/analysis/base/parameters.ts';
import { randomSource } from '../../support/random.ts';
import { readRecorded } from '../../support/recorded.ts';
import { studyOf, type Choice } from '../../support/study.ts';

type Recorded = Record<
  string,
  { metadata: Record<string, string[]>; rows: Record<string, (number | null)[]> }
>;
const STUDIES = readRecorded<Recorded>('two-groups/studies.json');

/** Named by its group sizes, such as "8-11" or "counts-3-3". It has ties, zeros, missing values and constants. */
export function awkwardStudy(name: string, firstRows = Infinity): Study {
  const { metadata, rows } = STUDIES[name];
  const filled = Object.entries(rows)
    .slice(0, firstRows)
    .map(([symbol, values]) => [symbol, values.map((value) => value ?? NaN)] as const);
  const ages = { Age: metadata.Age.map(Number) };
  return studyOf(
    Object.fromEntries(filled),
    { ...metadata, ...ages },
    name.startsWith('counts') ? 'counts' : 'log2',
  );
}

export function bAgainstA(parameters: ParameterValues = {}, scale?: Scale): Choice {
  return { by: 'Group', levels: ['A', 'B'], parameters, scale };
}

/** A's samples and then B's, paired in order. */
export function twoGroups(
  rows: Record<string, number[]>,
  metadata: Record<string, (string | number)[]> = {},
  scale: Scale = 'log2',
): Study {
  const size = Object.values(rows)[0].length / 2;
  const samples = Array.from({ length: 2 * size }, (_, sample) => sample);
  const design = {
    Group: samples.map((sample) => (sample < size ? 'A' : 'B')),
    Subject_title: samples.map((sample) => `P${sample % size}`),
  };
  return studyOf(rows, { ...design, ...metadata }, scale);
}

/** Normal noise around 8, with a variance of its own for each symbol. */
export function noise(symbols: number, samples: number, seed = 1): Record<string, number[]> {
  const { normal } = randomSource(seed);
  return Object.fromEntries(
    Array.from({ length: symbols }, (_, row) => {
      const sd = 0.5 * Math.exp(0.3 * normal());
      return [`G${row}`, Array.from({ length: samples }, () => 8 + sd * normal())];
    }),
  );
}
