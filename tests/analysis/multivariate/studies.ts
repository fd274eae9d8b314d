import type { Scale, Study } from '../../../src/study/dataset.ts';
import type { ParameterValues } from '../../../src/analysis/base/parameters.ts';
import type { Table } from '../../../src/analysis/results/result.ts';
import { randomSource } from '../../support/random.ts';
import { readRecorded } from '../../support/recorded.ts';
import { studyOf } from '../../support/study.ts';

type Numbers = (number | null)[];
export type StudyName = 'wide' | 'tall' | 'strong' | 'graded' | 'gradedWide' | 'counts';

interface Recorded {
  study: StudyName;
  parameters: ParameterValues;
}

interface Answers {
  studies: Record<
    StudyName,
    { rows: Record<string, Numbers>; scale: Scale; meta: Record<string, (string | number | null)[]> }
  >;
  pca: (Recorded & {
    by: string | null;
    used: string[];
    scores: number[][];
    loadings: number[][];
    percent: number[];
  })[];
  correlate: (Recorded & { symbols: string[] } & Record<'n' | 'r' | 'p' | 'adjusted', Numbers>)[];
  matrices: { method: string; symbols: Numbers; samples: Numbers }[];
  trees: (Recorded & Record<'height' | 'order' | 'clusters', number[]>)[];
  lda: { scores: number[][]; predicted: string[]; probability: number[] };
}

/** Written by tests/reference/multivariate/record.R, which says what each study holds. */
export const ANSWERS = readRecorded<Answers>('multivariate/answers.json');

function mapValues<From, To>(lists: Record<string, From[]>, change: (value: From) => To) {
  return Object.fromEntries(Object.entries(lists).map(([key, values]) => [key, values.map(change)]));
}

export function recorded(name: StudyName): Study {
  const { rows, meta, scale } = ANSWERS.studies[name];
  return studyOf(
    mapValues(rows, (value) => value ?? NaN),
    mapValues(meta, (value) => value ?? ''),
    scale,
  );
}

/** Normal noise in alternating groups A and B; in B the first tenth of the symbols is higher by `shift`. */
export function noise(
  symbols: number,
  samples: number,
  seed: number,
  { shift = 0, missing = 0 } = {},
): Study {
  const { normal, uniform } = randomSource(seed);
  const rows = Array.from({ length: symbols }, (_, row) => [
    `G${row + 1}`,
    Array.from({ length: samples }, (_, sample) =>
      uniform() < missing ? NaN : 8 + normal() + (row < symbols / 10 ? shift * (sample % 2) : 0),
    ),
  ]);
  return studyOf(Object.fromEntries(rows), {
    Group: Array.from({ length: samples }, (_, sample) => 'AB'[sample % 2]),
  });
}

/** The number columns of a table, one after another. */
export function allNumbers({ columns }: Table): number[] {
  return columns.flatMap(({ values }) => (values instanceof Float64Array ? [...values] : []));
}
