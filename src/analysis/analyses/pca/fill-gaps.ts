/** Iterative PCA: each gap is moved to what the leading components predict for it, and they are found again. */
import type { Compute } from '../../../common/compute.ts';
import { createMatrix, rowOf, type Matrix } from '../../../study/dataset.ts';
import { momentsOf } from '../../stats/linalg/moments.ts';
import { principalComponents } from '../../stats/linalg/principal-components.ts';
import { countOf, lengthOf, readVector, rowVectors, type Vectors } from '../../stats/linalg/vectors.ts';

const COMPONENTS = 2;
/** A fixed number, so that another program arrives at the same values. */
const ROUNDS = 20;
/** With fewer samples, nothing is left beside the components to measure the noise by. */
export const FEWEST_SAMPLES = COMPONENTS + 2;

async function centred(matrix: Matrix, compute: Compute): Promise<Vectors> {
  const view = rowVectors(matrix);
  view.vectors.centres = (await momentsOf(view, compute)).means;
  return view;
}

/** `symbols` are centred, and perhaps scaled, on the values present. The result is complete, and centred again. */
export async function withGapsEstimated(symbols: Vectors, compute: Compute): Promise<Vectors> {
  const matrix = createMatrix(countOf(symbols), lengthOf(symbols));
  const { rows, columns, values } = matrix;
  for (let row = 0; row < rows; row++) readVector(symbols, row, rowOf(matrix, row));
  const isGap = Uint8Array.from(values, (value) => Number(Number.isNaN(value)));
  for (let at = 0; at < values.length; at++) if (isGap[at]) values[at] = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const view = await centred(matrix, compute);
    const { squares, total, scores, loadings } = await principalComponents(
      view,
      () => COMPONENTS,
      COMPONENTS,
      compute,
    );
    const noise =
      squares.reduce((left, own) => left - own, total) / (Math.min(rows, columns - 1) - COMPONENTS);
    // Each component counts by how far it stands above the noise, or the gaps would feed a pattern of their own.
    const weights = squares.map((own) => 1 - noise / own);
    for (let at = isGap.indexOf(1); at >= 0; at = isGap.indexOf(1, at + 1)) {
      const row = Math.floor(at / columns);
      values[at] = view.vectors.centres[row];
      for (let own = 0; own < weights.length; own++)
        values[at] +=
          weights[own] * loadings.values[own * rows + row] * scores.values[own * columns + (at % columns)];
    }
  }
  return centred(matrix, compute);
}
