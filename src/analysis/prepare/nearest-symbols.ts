import { defineKernel } from '../../common/compute.ts';
import { rowOf, type Matrix } from '../../study/dataset.ts';
import { BLOCK, blockSums, spansOf, STRIDE } from '../stats/linalg/blocks.ts';
import { rowVectors, type Vectors } from '../stats/linalg/vectors.ts';
import { mean } from '../stats/descriptives.ts';
import { PRESENT_SQUARED_GAPS } from '../stats/distances.ts';
import { roundToTie } from '../stats/observations.ts';
import { cellsOf, overRows, type Cells, type Work } from './work.ts';

// Troyanskaya et al. (2001), with equal weights.

/** The nearest symbols found so far that have a value in one sample, nearest first. */
interface Donors {
  column: number;
  distances: number[];
  values: number[];
}

function offer({ distances, values }: Donors, distance: number, value: number, most: number): void {
  let place = distances.length;
  while (place > 0 && distances[place - 1] > distance) place--;
  if (place === most) return;
  distances.splice(place, 0, distance);
  values.splice(place, 0, value);
  distances.length = values.length = Math.min(most, values.length);
}

/** The search for one symbol's gaps. */
interface Search {
  /** Of its row in the matrix. */
  offset: number;
  gaps: Donors[];
  /** No symbol this far away can help. */
  reach: number;
}

function consider(
  search: Search,
  { values, columns }: Matrix,
  other: number,
  distance: number,
  most: number,
): void {
  search.reach = 0;
  for (const donors of search.gaps) {
    const value = values[other * columns + donors.column];
    if (!Number.isNaN(value)) offer(donors, distance, value, most);
    search.reach = Math.max(search.reach, donors.distances[most - 1] ?? Infinity);
  }
}

export interface Neighbourhood extends Cells {
  all: Vectors;
  /** The symbols that have both values and gaps. */
  gapped: Vectors;
  neighbours: number;
}

/**
 * Distances are mean squared differences over the samples that both symbols have. Returns cells and their
 * new values in turn; it writes nothing, because other threads still read the gaps.
 */
const nearestSymbolsKernel = defineKernel(
  'nearest-symbols',
  ({ matrix, columns, all, gapped, neighbours }: Neighbourhood, checkpoint) =>
    (start, end) => {
      const searches = Array.from(gapped.vectors.offsets.subarray(start, end), (offset): Search => ({
        offset,
        gaps: [...columns]
          .filter((column) => Number.isNaN(matrix.values[offset + column]))
          .map((column) => ({ column, distances: [], values: [] })),
        reach: Infinity,
      }));
      for (const others of spansOf(all)) {
        const [squares, shared] = blockSums(
          { view: gapped, start, end },
          others,
          PRESENT_SQUARED_GAPS,
          checkpoint,
        );
        searches.forEach((search, index) => {
          for (let other = others.start, at = index * STRIDE; other < others.end; other++, at++) {
            const distance = squares[at] / shared[at];
            if (distance < search.reach) consider(search, matrix, other, roundToTie(distance), neighbours);
          }
        });
      }
      return Float64Array.from(
        searches.flatMap(({ offset, gaps }) =>
          gaps.flatMap(({ column, values }) => (values.length > 0 ? [offset + column, mean(values)] : [])),
        ),
      );
    },
);

const gappedRowsKernel = defineKernel('gapped-rows', ({ matrix, columns }: Cells) => (start, end) => {
  const rows: number[] = [];
  for (let row = start; row < end; row++) {
    const values = rowOf(matrix, row);
    let gaps = 0;
    for (let index = 0; index < columns.length; index++) if (Number.isNaN(values[columns[index]])) gaps++;
    if (gaps > 0 && gaps < columns.length) rows.push(row);
  }
  return rows;
});

export const NEAREST_KERNELS = [gappedRowsKernel, nearestSymbolsKernel];

/** Lists of cells and their new values in turn. */
export async function fillsFromNearest(work: Work, label: string): Promise<Float64Array[]> {
  const { matrix, columns } = cellsOf(work);
  const rows = (await work.compute.run(gappedRowsKernel, { matrix, columns }, overRows(work, label))).flat();
  const input = {
    matrix,
    columns,
    all: rowVectors(matrix, undefined, columns),
    gapped: rowVectors(matrix, rows, columns),
    neighbours: work.steps.imputeNeighbours,
  };
  return work.compute.run(nearestSymbolsKernel, input, { count: rows.length, rangeSize: BLOCK / 2, label });
}
