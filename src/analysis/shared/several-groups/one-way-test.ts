import type { Field } from '../../results/fields.ts';
import type { Explanation, Step } from '../../results/result.ts';
import type { Pair } from '../../stats/pairs.ts';
import type { Untestable } from './reasons.ts';

/** What every test of several groups says about one symbol. */
export interface Omnibus {
  groups: { n: number }[];
  n: number;
  untestable?: Untestable;
  p: number;
}

export interface PairTest extends Pair {
  p: number;
}

/** The comparisons of each pair of groups that follow a test. */
export interface PostHoc<Result, Compared> {
  /** Of its table. */
  id: string;
  /** As in the middle of a sentence. */
  name: string;
  compare(result: Result): Compared[];
  /** Such as "Tukey-adjusted p". */
  nameOfP: string;
  /** One of them is `p`. */
  fields: readonly Field<Compared>[];
  describe(pair: Compared, a: string, b: string): string;
  methods: string;
  references: string[];
}

/** All that differs between the tests of one factor. The table, figures and explanations follow from it. */
export interface OneWayTest<Result extends Omnibus = Omnibus, Compared extends PairTest = PairTest> {
  id: string;
  /** As in the middle of a sentence. */
  name: string;
  test(row: ArrayLike<number>, members: readonly ArrayLike<number>[]): Result;
  /** One of them is `p`, which the adjusted p will follow in the table. */
  fields: readonly Field<Result>[];
  /** What is reported of each group, and its value in each; NaN for an empty group. */
  centre: 'mean' | 'median';
  centresOf(result: Result, row: ArrayLike<number>, members: readonly ArrayLike<number>[]): number[];
  /** The checks and the test, given each group's values. */
  describe(result: Result, values: Explanation['values']): Step[];
  methods: string;
  references: string[];
  postHoc: PostHoc<Result, Compared>;
}
