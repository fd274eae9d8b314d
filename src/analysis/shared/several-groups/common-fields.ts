import type { Field } from '../../results/fields.ts';
import { formatNumber, pEquals } from '../../../common/wording.ts';
import type { Omnibus } from './one-way-test.ts';

interface FTest extends Omnibus {
  f: number;
  dfBetween: number;
  dfWithin: number;
}

export const N_FIELD: Field<{ n: number }> = {
  key: 'n',
  label: 'n',
  help: 'The values present, over all groups.',
  kind: 'integer',
  of: (result) => result.n,
};

export const P_FIELD: Field<Omnibus> = { key: 'p', label: 'p', kind: 'p', of: (result) => result.p };

export const F_TEST_FIELDS: readonly Field<FTest>[] = [
  N_FIELD,
  { key: 'f', label: 'F', kind: 'number', of: (result) => result.f },
  P_FIELD,
  {
    key: 'df_between',
    label: 'df between groups',
    kind: 'integer',
    hidden: true,
    of: (result) => result.dfBetween,
  },
  {
    key: 'df_within',
    label: 'df within groups',
    kind: 'number',
    hidden: true,
    of: (result) => result.dfWithin,
  },
];

interface Squares {
  n: number;
  dfBetween: number;
  squaresBetween: number;
  squaresWithin: number;
}

/** η² and ω². `errorOf` gives the mean square within the groups. */
export function shareFields<Result extends Squares>(
  help: string,
  errorOf: (result: Result) => number,
): Field<Result>[] {
  return [
    {
      key: 'eta_squared',
      label: 'η²',
      help,
      kind: 'number',
      of: ({ squaresBetween, squaresWithin }) => squaresBetween / (squaresBetween + squaresWithin),
    },
    {
      key: 'omega_squared',
      label: 'ω²',
      help: 'η² less what chance alone would give, so it can be negative.',
      kind: 'number',
      hidden: true,
      of(result) {
        const excess = result.squaresBetween - result.dfBetween * errorOf(result);
        return excess / (excess + result.n * errorOf(result));
      },
    },
  ];
}

/** Such as "F(2, 27) = 4.846, p = 0.0159". */
export function stateF({
  f,
  dfBetween,
  dfWithin,
  p,
}: Pick<FTest, 'f' | 'dfBetween' | 'dfWithin' | 'p'>): string {
  return `F(${dfBetween}, ${formatNumber(dfWithin)}) = ${formatNumber(f)}, ${pEquals(p)}`;
}
