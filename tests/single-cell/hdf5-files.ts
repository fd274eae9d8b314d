import { join } from 'node:path';
import hdf5, { type Group } from 'h5wasm/node';
import { symbolValues } from '../../src/study/sparse.ts';
import { simulatedCells } from './simulated.ts';

function addArrays(group: Group, arrays: Record<string, string[] | Int32Array>): void {
  for (const [name, data] of Object.entries(arrays))
    group.create_dataset({
      name,
      data,
      ...(data instanceof Int32Array && { chunks: [data.length], compression: 'gzip' }),
    });
}

/** Writes the simulated cells as Cell Ranger's .h5 and as .h5ad, compressed, and resolves to their paths. */
export async function writeHdf5Cells(folder: string): Promise<string[]> {
  const { samples, datasets } = await simulatedCells();
  const { symbols } = datasets[0];
  const genes = symbols.map((_, row) => symbolValues(datasets[0], row));
  const detected = samples.ids.map((_, cell) => [...genes.keys()].filter((row) => genes[row][cell] > 0));
  let end = 0;
  const matrix = {
    data: Int32Array.from(detected.flatMap((rows, cell) => rows.map((row) => genes[row][cell]))),
    indices: Int32Array.from(detected.flat()),
    indptr: Int32Array.from([0, ...detected.map(({ length }) => (end += length))]),
  };
  await hdf5.ready;
  const paths = ['cells.h5', 'cells.h5ad'].map((name) => join(folder, name));
  const [tenX, annData] = paths.map((path) => new hdf5.File(path, 'w'));
  const group = tenX.create_group('matrix');
  addArrays(group, { ...matrix, barcodes: samples.ids });
  const feature_type = symbols.map(() => 'Gene Expression');
  addArrays(group.create_group('features'), { id: symbols, name: symbols, feature_type });
  addArrays(annData.create_group('X'), matrix);
  addArrays(annData.create_group('obs'), { _index: samples.ids });
  addArrays(annData.create_group('var'), { _index: symbols });
  for (const file of [tenX, annData]) file.close();
  return paths;
}
