/** Symmetric matrices of a handful of rows, as plain arrays. Large ones are for linalg/. */

export type Square = number[][];

const LEAST_PIVOT = 1e-10;

export function zeros(size: number): number[] {
  const values: number[] = [];
  for (let index = 0; index < size; index++) values.push(0);
  return values;
}

export function zeroSquare(size: number): Square {
  return zeros(size).map(() => zeros(size));
}

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < a.length; index++) total += a[index] * b[index];
  return total;
}

export function crossProducts(columns: readonly Float64Array[]): Square {
  return columns.map((a) => columns.map((b) => dot(a, b)));
}

/** Goodnight's (1979) sweep of each pivot in turn. It stops at a row that those before it explain. */
function sweep(matrix: Square): { swept: Square; dependent: number } {
  const swept = matrix.map((row) => row.slice());
  for (let k = 0; k < swept.length; k++) {
    const own = swept[k];
    const pivot = own[k];
    if (!(pivot > LEAST_PIVOT * Math.abs(matrix[k][k]))) return { swept, dependent: k };
    own[k] = 1;
    for (let j = 0; j < own.length; j++) own[j] /= pivot;
    for (const row of swept) {
      if (row === own) continue;
      const factor = row[k];
      row[k] = 0;
      for (let j = 0; j < row.length; j++) row[j] -= factor * own[j];
    }
  }
  return { swept, dependent: -1 };
}

/** −1 for a positive definite matrix. */
export function firstDependent(matrix: Square): number {
  return sweep(matrix).dependent;
}

/** All NaN for a matrix that is not positive definite. */
export function inverse(matrix: Square): Square {
  const { swept, dependent } = sweep(matrix);
  return dependent < 0 ? swept : swept.map((row) => row.fill(NaN));
}

export function times(matrix: Square, vector: ArrayLike<number>): number[] {
  return matrix.map((row) => dot(row, vector));
}
