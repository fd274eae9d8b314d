/** What Tukey's and Games and Howell's comparisons of pairs share. */
import type { Field } from '../../results/fields.ts';
import type { MeanDifference } from '../../stats/pairs.ts';
import { formatNumber, pEquals } from '../../../common/wording.ts';

export const KRAMER_REFERENCE =
  'Kramer CY (1956). Extension of multiple range tests to group means with unequal numbers of replications. Biometrics 12, 307–310.';

const ALL_PAIRS = 'It holds for all of the symbol’s pairs at once.';
const LIMIT = { kind: 'number', tolerance: 'tukey-limit', help: `Of the difference. ${ALL_PAIRS}` } as const;

export const MEAN_DIFFERENCE_FIELDS: readonly Field<MeanDifference>[] = [
  {
    key: 'diff',
    label: 'Difference',
    help: 'The mean of B less that of A.',
    kind: 'number',
    of: (pair) => pair.diff,
  },
  { ...LIMIT, key: 'lower', label: 'Lower 95% limit', of: (pair) => pair.lower },
  { ...LIMIT, key: 'upper', label: 'Upper 95% limit', of: (pair) => pair.upper },
  {
    key: 'p',
    label: 'p, adjusted for pairs',
    help: `${ALL_PAIRS} The adjusted p beside it also allows for the number of symbols.`,
    kind: 'p',
    tolerance: 'tukey-p',
    of: (pair) => pair.p,
  },
  { key: 'q', label: 'Studentized range', kind: 'number', hidden: true, of: (pair) => pair.q },
  { key: 'df', label: 'Degrees of freedom', kind: 'number', hidden: true, of: (pair) => pair.df },
];

export function describeMeanDifference(pair: MeanDifference, a: string, b: string): string {
  if (Number.isNaN(pair.q))
    return `One of ${a} and ${b} never shows the symbol, so they differ by at least ${formatNumber(Math.abs(pair.diff))}: ${pEquals(pair.p)}.`;
  const [diff, lower, upper, q, df] = [pair.diff, pair.lower, pair.upper, pair.q, pair.df].map((value) =>
    formatNumber(value),
  );
  return `The mean of ${b} less that of ${a} is ${diff} (95% interval ${lower} to ${upper}). The studentized range is q = ${q} with ${df} degrees of freedom, which gives ${pEquals(pair.p)}.`;
}
