import gammaln from '@stdlib/math-base-special-gammaln';
import { sum } from './descriptives.ts';
import { chiSquaredUpperTail } from './distributions.ts';

/** No row or column is all zeros. */
export type Counts = number[][];

export interface ChiSquared {
  statistic: number;
  df: number;
  p: number;
}

const logFactorial = (n: number): number => gammaln(n + 1);
/** Tables whose probabilities differ by rounding alone are equally likely. */
const TIE = 1e-7;
/** Under a second of work, counted so that every machine gives up on the same tables. */
const MOST_STEPS = 2_000_000;
const STEPS_PER_WAY = 8;

export function marginsOf(counts: Counts): [rows: number[], columns: number[]] {
  return [counts.map(sum), (counts.at(0) ?? []).map((_, column) => sum(counts.map((row) => row[column])))];
}

export function expectedCounts(counts: Counts): number[][] {
  const [rows, columns] = marginsOf(counts);
  const n = sum(rows);
  return rows.map((row) => columns.map((column) => (row * column) / n));
}

/** Cochran's (1954) rule: no expected count below 1, and at most a fifth below 5. */
export function suitsChiSquared(counts: Counts): boolean {
  const expected = expectedCounts(counts).flat();
  return (
    expected.every((count) => count >= 1) &&
    5 * expected.filter((count) => count < 5).length <= expected.length
  );
}

export function pearsonChiSquared(counts: Counts, yates = false): ChiSquared {
  const seen = counts.flat();
  const statistic = sum(
    expectedCounts(counts)
      .flat()
      .map(
        (expected, cell) => Math.max(0, Math.abs(seen[cell] - expected) - (yates ? 0.5 : 0)) ** 2 / expected,
      ),
  );
  const df = (counts.length - 1) * (counts[0].length - 1);
  return { statistic, df, p: chiSquaredUpperTail(statistic, df) };
}

/** What is left of a table once some columns are filled. A weight is the log of 1 ÷ the product of the counts' factorials. */
interface Node {
  /** Each way to fill the next column. */
  ways: { weight: number; rest: Node }[];
  /** With two columns left, in place of `ways`: the weight of each ending, ascending, and the share of all up to it. */
  endings: Float64Array;
  shares: Float64Array;
  /** The least, the greatest and the summed weight of every way to finish the table. */
  least: number;
  most: number;
  all: number;
}

/** Calls `visit` with each way to take `amount` from the counts, until it returns false. */
function eachSplit(
  left: readonly number[],
  amount: number,
  visit: (taken: readonly number[]) => boolean,
): void {
  const taken = left.map(() => 0);
  const after = left.map((_, row) => sum(left.slice(row + 1)));
  const fill = (row: number, toPlace: number): boolean => {
    if (row === left.length) return visit(taken);
    const most = Math.min(toPlace, left[row]);
    for (taken[row] = Math.max(0, toPlace - after[row]); taken[row] <= most; taken[row]++)
      if (!fill(row + 1, toPlace - taken[row])) return false;
    return true;
  };
  fill(0, amount);
}

function shareUpTo({ endings, shares }: Node, limit: number): number {
  let [low, high] = [0, endings.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (endings[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low > 0 ? shares[low - 1] : 0;
}

/**
 * The two-sided p of Fisher's exact test, by the network of Mehta and Patel (1983): a partial table whose
 * completions are all on one side of the observed one is settled at once. NaN where there are too many tables.
 */
export function fisherExact(counts: Counts): number {
  const [short, long] = marginsOf(counts)
    .sort((a, b) => a.length - b.length)
    .map((margin) => margin.toSorted((a, b) => a - b));
  const logs = Array.from({ length: sum(short) + 1 }, (_, n) => logFactorial(n));
  const weightOf = (values: readonly number[]): number =>
    values.reduce((weight, value) => weight - logs[value], 0);
  const nodes = new Map<string, Node>();
  let steps = 0;

  function nodeOf(left: number[], column: number): Node {
    const known = nodes.get(left.join());
    if (known) return known;
    const all = logs[sum(left)] + weightOf(left) + weightOf(long.slice(column));
    const ways: Node['ways'] = [];
    const weights: number[] = [];
    eachSplit(left, long[column], (taken) => {
      if (column === long.length - 2) {
        weights.push(taken.reduce((weight, count, row) => weight - logs[count] - logs[left[row] - count], 0));
        return ++steps < MOST_STEPS;
      }
      const rest = left.map((count, row) => count - taken[row]).sort((a, b) => a - b);
      ways.push({ weight: weightOf(taken), rest: nodeOf(rest, column + 1) });
      return (steps += STEPS_PER_WAY) < MOST_STEPS;
    });
    const endings = Float64Array.from(weights).sort();
    let share = 0;
    const node = {
      ways,
      endings,
      all,
      shares: endings.map((weight) => (share += Math.exp(weight - all))),
      least: ways.reduce(
        (least, { weight, rest }) => Math.min(least, weight + rest.least),
        endings.at(0) ?? Infinity,
      ),
      most: ways.reduce(
        (most, { weight, rest }) => Math.max(most, weight + rest.most),
        endings.at(-1) ?? -Infinity,
      ),
    };
    nodes.set(left.join(), node);
    return node;
  }

  const root = nodeOf(short, 0);
  if (steps >= MOST_STEPS) return NaN;
  const observed = weightOf(counts.flat()) + TIE;
  const tail = (node: Node, past: number): number => {
    if (++steps > 5 * MOST_STEPS) return NaN;
    if (past + node.least > observed) return 0;
    const mass = Math.exp(past + node.all - root.all);
    if (past + node.most <= observed) return mass;
    return node.ways.reduce(
      (p, { weight, rest }) => p + tail(rest, past + weight),
      mass * shareUpTo(node, observed - past),
    );
  };
  return Math.min(1, tail(root, 0));
}

/** McNemar's (1947) test with continuity correction for two levels; for more, Bowker's, over the pairs that occur. */
export function symmetryTest(counts: number[][]): ChiSquared {
  const pairs = counts
    .flatMap((row, a) => row.slice(0, a).map((count, b) => [count, counts[b][a]]))
    .filter(([one, other]) => one + other > 0);
  const correction = counts.length === 2 ? 1 : 0;
  const statistic = sum(
    pairs.map(([one, other]) => Math.max(0, Math.abs(one - other) - correction) ** 2 / (one + other)),
  );
  return { statistic, df: pairs.length, p: chiSquaredUpperTail(statistic, pairs.length) };
}

/** The two-sided binomial test that changes in either direction are equally likely. */
export function exactMcNemar(one: number, other: number): number {
  const n = one + other;
  const chance = (k: number): number =>
    Math.exp(logFactorial(n) - logFactorial(k) - logFactorial(n - k) - n * Math.LN2);
  return Math.min(1, 2 * sum(Array.from({ length: Math.min(one, other) + 1 }, (_, k) => chance(k))));
}
