import { sortValues } from './sort.ts';

/** One symbol's values in one group, with their mean and variance. It is refilled for each symbol. */
export class Observations {
  /** The first `n` are in use. */
  readonly values: Float64Array;
  n = 0;
  mean = NaN;
  /** Exactly 0 when the values are all equal; NaN for fewer than two. */
  variance = NaN;
  private isSorted = false;

  constructor(capacity: number) {
    this.values = new Float64Array(capacity);
  }

  static of(values: ArrayLike<number>): Observations {
    const observations = new Observations(values.length);
    return observations.gather(Float64Array.from(values), Int32Array.from(observations.values.keys()));
  }

  /** Takes the values at these columns that are not missing, from a row that begins at `start`. */
  gather(row: Float64Array, columns: Int32Array, start = 0): this {
    const { values } = this;
    let n = 0;
    for (let index = 0; index < columns.length; index++) {
      const value = row[start + columns[index]];
      if (!Number.isNaN(value)) values[n++] = value;
    }
    return this.summarise(n);
  }

  /**
   * As `gather`, but several times faster, and `values` is not to be used. One pass is enough: measured from
   * one of the values, the sum of squares is at most n times what is left after taking out the mean.
   */
  measure(row: Float64Array, columns: Int32Array, start: number): this {
    const n = columns.length;
    const first = row[start + columns[0]];
    // Two sets of sums, so that an addition need not wait for the one before.
    let evenSum = 0;
    let oddSum = 0;
    let evenSquares = 0;
    let oddSquares = 0;
    for (let index = n % 2; index < n; index += 2) {
      const even = row[start + columns[index]] - first;
      const odd = row[start + columns[index + 1]] - first;
      evenSum += even;
      oddSum += odd;
      evenSquares += even * even;
      oddSquares += odd * odd;
    }
    const sum = evenSum + oddSum;
    if (n < 2 || Number.isNaN(sum)) return this.gather(row, columns, start);
    return this.fromSums(n, first, sum, evenSquares + oddSquares);
  }

  /** Of `n` values' distances from one of them, `first`. */
  fromSums(n: number, first: number, sum: number, squares: number): this {
    this.n = n;
    this.isSorted = false;
    this.mean = first + sum / n;
    this.variance = (squares - (sum * sum) / n) / (n - 1);
    return this;
  }

  /** Sorts the values in place, once. */
  sorted(): Float64Array {
    if (!this.isSorted) sortValues(this.values, this.n);
    this.isSorted = true;
    return this.values;
  }

  /** To be called after writing `n` values. */
  summarise(n: number): this {
    const { values } = this;
    // Measuring from the first value keeps the digits of large, nearly equal values, and makes constants exact.
    const first = values[0];
    let sum = 0;
    for (let index = 1; index < n; index++) sum += values[index] - first;
    const offset = sum / n;
    let squares = 0;
    for (let index = 0; index < n; index++) {
      const deviation = values[index] - first - offset;
      squares += deviation * deviation;
    }
    this.n = n;
    this.isSorted = false;
    this.mean = first + offset;
    this.variance = n < 2 ? NaN : squares / (n - 1);
    return this;
  }
}

const POWERS_OF_TEN = Float64Array.from({ length: 309 }, (_, exponent) => Number(`1e${exponent}`));

/** Rounds to 10 significant digits, so that 0.3 − 0.1 ties with 0.5 − 0.3. */
export function roundToTie(value: number): number {
  const decimals = 9 - Math.floor(Math.log10(Math.abs(value)));
  if (!(Math.abs(decimals) < POWERS_OF_TEN.length)) return value;
  const power = POWERS_OF_TEN[Math.abs(decimals)];
  const scaled = decimals < 0 ? value / power : value * power;
  let whole = Math.round(scaled);
  if (whole - scaled === 0.5 && whole % 2 !== 0) whole--;
  return decimals < 0 ? whole * power : whole / power;
}

/** The differences within pairs, or from a reference value. It is refilled for each symbol. */
export class Differences {
  /** What the t-test sees. */
  readonly exact: Observations;
  /** What the normality check and the ranks see. */
  readonly rounded: Observations;

  constructor(capacity: number) {
    this.exact = new Observations(capacity);
    this.rounded = new Observations(capacity);
  }

  /** Takes B − A for the pairs that have both values, and fills `a` and `b` with those pairs. */
  gatherPairs(
    row: Float64Array,
    columnsA: Int32Array,
    columnsB: Int32Array,
    a: Observations,
    b: Observations,
  ): this {
    let n = 0;
    for (let pair = 0; pair < columnsA.length; pair++) {
      a.values[n] = row[columnsA[pair]];
      b.values[n] = row[columnsB[pair]];
      this.exact.values[n] = b.values[n] - a.values[n];
      if (!Number.isNaN(this.exact.values[n])) n++;
    }
    a.summarise(n);
    b.summarise(n);
    this.exact.summarise(n);
    return this;
  }

  /** As `gatherPairs`, but in one pass, as `measure` does: the values of `a` and `b` are not to be used. */
  measurePairs(
    row: Float64Array,
    columnsA: Int32Array,
    columnsB: Int32Array,
    a: Observations,
    b: Observations,
  ): this {
    const { values } = this.exact;
    const n = columnsA.length;
    const firstA = row[columnsA[0]];
    const firstB = row[columnsB[0]];
    const first = firstB - firstA;
    let sumA = 0, sumB = 0, sum = 0, squaresA = 0, squaresB = 0, squares = 0; // prettier-ignore
    for (let pair = 0; pair < n; pair++) {
      const inA = row[columnsA[pair]];
      const inB = row[columnsB[pair]];
      const excess = (values[pair] = inB - inA) - first;
      sumA += inA - firstA;
      sumB += inB - firstB;
      sum += excess;
      squaresA += (inA - firstA) * (inA - firstA);
      squaresB += (inB - firstB) * (inB - firstB);
      squares += excess * excess;
    }
    if (n < 2 || Number.isNaN(sum)) return this.gatherPairs(row, columnsA, columnsB, a, b);
    a.fromSums(n, firstA, sumA, squaresA);
    b.fromSums(n, firstB, sumB, squaresB);
    this.exact.fromSums(n, first, sum, squares);
    return this;
  }

  fromReference({ values, n }: Observations, reference: number): this {
    for (let index = 0; index < n; index++) this.exact.values[index] = values[index] - reference;
    this.exact.summarise(n);
    return this;
  }

  /** Fills `rounded`, and returns it. */
  round(): Observations {
    const { values, n } = this.exact;
    for (let index = 0; index < n; index++) this.rounded.values[index] = roundToTie(values[index]);
    return this.rounded.summarise(n);
  }
}
