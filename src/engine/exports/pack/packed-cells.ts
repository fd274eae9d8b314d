/** Single-cell data as a 10x folder, which keeps it sparse and which R, Stars and other tools all read. */
import type { SparseMatrix } from '../../../study/dataset.ts';
import type { AddFile } from '../../../workspace/write-folder.ts';
import { DATA_FOLDER } from './packed-data.ts';

export const [MATRIX, FEATURES, BARCODES] = ['matrix.mtx', 'features.tsv', 'barcodes.tsv'].map(
  (name) => `${DATA_FOLDER}/${name}`,
);

function* matrixText(
  { rows, columns, starts, indexes, values }: SparseMatrix,
  onRow: (fraction: number) => void,
): Generator<string> {
  yield `%%MatrixMarket matrix coordinate real general\n${rows} ${columns} ${values.length}\n`;
  for (let row = 0; row < rows; row++) {
    onRow(row / rows);
    let text = '';
    for (let at = starts[row]; at < starts[row + 1]; at++)
      text += `${row + 1} ${indexes[at] + 1} ${values[at]}\n`;
    if (text) yield text;
  }
}

export async function packCells(
  add: AddFile,
  { sparse, symbols, ids }: { sparse: SparseMatrix; symbols: readonly string[]; ids: readonly string[] },
  progress: (label: string, fraction: number) => void,
): Promise<void> {
  await add(FEATURES, `${symbols.join('\n')}\n`);
  await add(BARCODES, `${ids.join('\n')}\n`);
  await add(
    MATRIX,
    matrixText(sparse, (fraction) => progress(`Writing ${MATRIX}`, fraction)),
  );
}
