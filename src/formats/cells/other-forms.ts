/** Forms that single-cell data come in and that Stars does not read, each with its way out. */
import type { Folder } from '../folder.ts';
import { badFile } from '../problems.ts';
import { CELL_METADATA } from './find.ts';

const PACKED_HDF5 = /\.(h5|h5ad)\.gz$/i;
const REMEDIES: [RegExp, string][] = [
  [PACKED_HDF5, 'It is packed with gzip. Unpack it, and open the folder again.'],
  [/\.(tar|tar\.gz|tgz)$/i, 'It is an archive. Unpack it, and open the folder that comes out.'],
  [
    /\.(rds|rda|rdata|h5seurat)(\.gz)?$/i,
    'It is an R object, which Stars does not read. Have it exported as a 10x folder, a .h5ad file or a table.',
  ],
  [
    /\.(loom|h5mu|zarr)(\.gz)?$/i,
    'Stars does not read this format. Have it exported as .h5ad or as a 10x folder.',
  ],
];

/** Refuses such a file where it is what the user means to open, or is a sample that would be missed. */
export function refuseOtherForms({ picked, tables, otherFiles }: Folder, hasSamples: boolean): void {
  const isMissed = (file: string): boolean =>
    PACKED_HDF5.test(file) && !otherFiles.includes(file.slice(0, -3));
  const isAlone = tables.every(({ file }) => CELL_METADATA.test(file));
  for (const file of picked ? [picked] : otherFiles.filter(hasSamples ? isMissed : () => isAlone)) {
    const remedy = REMEDIES.find(([name]) => name.test(file));
    if (remedy) badFile({ file }, remedy[1]);
  }
}
