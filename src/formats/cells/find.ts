import { readdirSync, statSync, type Dirent } from 'node:fs';
import { join, posix } from 'node:path';
import type { Entry, Folder } from '../folder.ts';
import { badFile } from '../problems.ts';

/** The files of one sample. */
export type CellSource = { sample: string } & (
  { kind: '10x'; matrix: Entry; features: Entry; barcodes: Entry } | { kind: 'hdf5'; matrix: Entry }
);

const MATRIX = /^(.*?)(?:matrix)?\.mtx(\.gz)?$/i;
const HDF5 = /\.(h5|h5ad)$/i;
/** Cell Ranger leaves these beside its matrices. */
const NO_MATRIX = /molecule_info|^analysis\b|^\./i;
const UNFILTERED = /raw_(feature|gene)_bc_matri/i;
const CELL_RANGER_NAME = /(sample_)?(filtered|raw)_(feature|gene)_bc_matri(x|ces)(_h5)?|(^|\/)outs(?=\/|$)/gi;
const BULK_DATA = /^data.*\.(csv|tsv|txt|xlsx)(\.gz)?$/i;
export const CELL_METADATA = /meta|annot|cell_?(info|type)/i;
/** As deep as sample/outs/filtered_gene_bc_matrices/genome. */
const DEEPEST = 4;
const MOST_FOLDERS = 1000;

function sampleOf(name: string): string {
  return name
    .replace(CELL_RANGER_NAME, '')
    .replace(/^[/_.-]+|[/_.-]+$/g, '')
    .replace(/\/+/g, '_');
}

function listed(path: string): Dirent[] {
  try {
    return readdirSync(path, { withFileTypes: true }).filter(({ name }) => !NO_MATRIX.test(name));
  } catch {
    // A folder that cannot be listed holds no sample that could be read.
    return [];
  }
}

function sourcesIn(root: string, inner: string, files: string[], picked?: string): CellSource[] {
  const entryOf = (file: string): Entry => ({
    name: posix.join(inner, file),
    file,
    path: join(root, inner, file),
  });
  return (picked ? [picked] : files).flatMap((file): CellSource[] => {
    const matrix = entryOf(file);
    if (HDF5.test(file)) return [{ kind: 'hdf5', sample: sampleOf(matrix.name.replace(HDF5, '')), matrix }];
    const prefix = MATRIX.exec(file)?.[1];
    if (prefix === undefined) return [];
    const beside = (names: string[]): Entry =>
      entryOf(
        files.find(
          (other) =>
            other.startsWith(prefix) &&
            names.includes(/^[._-]?(\w+)\.(tsv|txt)(\.gz)?$/i.exec(other.slice(prefix.length))?.[1] ?? ''),
        ) ??
          badFile(
            { file: matrix.name },
            `Its ${prefix}${names[0]}.tsv is missing. Put that file, gzipped or not, in the same folder.`,
          ),
      );
    const sample = sampleOf(`${inner}/${prefix}`);
    return [
      {
        kind: '10x',
        sample,
        matrix,
        features: beside(['features', 'genes']),
        barcodes: beside(['barcodes']),
      },
    ];
  });
}

/** Cell Ranger writes one sample up to four times: filtered and raw, as a folder and as .h5. */
function onePerSample(sources: CellSource[]): CellSource[] {
  const rank = ({ kind, matrix }: CellSource): number =>
    2 * Number(UNFILTERED.test(matrix.name)) + Number(kind === 'hdf5');
  const bySample = Map.groupBy(sources, ({ sample }) => sample);
  return [...bySample.values()].map((same) => same.toSorted((a, b) => rank(a) - rank(b))[0]);
}

/** Any of a sample's three files stands for its matrix. */
function pickedMatrix({ picked, otherFiles }: Folder): string | undefined {
  const prefix = /^(.*?)(barcodes|features|genes)\.tsv(\.gz)?$/i.exec(picked ?? '')?.[1];
  return (prefix !== undefined && otherFiles.find((file) => MATRIX.exec(file)?.[1] === prefix)) || picked;
}

/** The single-cell samples in a folder, and the matrices that repeat them. None where it holds bulk tables. */
export function findCellSources(folder: Folder): {
  sources: CellSource[];
  unread: string[];
} {
  const { path, tables } = folder;
  const picked = pickedMatrix(folder);
  const found: CellSource[] = [];
  const isBulk = picked
    ? !HDF5.test(picked) && !MATRIX.test(picked)
    : tables.some(({ file }) => BULK_DATA.test(file));
  const descends = !picked && tables.every(({ file }) => CELL_METADATA.test(file) || /^metrics/i.test(file));
  const queue = isBulk ? [] : [''];
  for (let at = 0; at < Math.min(queue.length, MOST_FOLDERS); at++) {
    const inner = queue[at];
    const files: string[] = [];
    for (const item of listed(join(path, inner))) {
      const name = posix.join(inner, item.name);
      const stats = item.isSymbolicLink() ? statSync(join(path, name), { throwIfNoEntry: false }) : item;
      if (!stats?.isDirectory()) files.push(item.name);
      else if (descends && name.split('/').length <= DEEPEST) queue.push(name);
    }
    found.push(...sourcesIn(path, inner, files, picked));
  }
  const { compare } = new Intl.Collator('en', { numeric: true });
  const sources = onePerSample(found).sort((a, b) => compare(a.sample, b.sample));
  return { sources, unread: found.filter((one) => !sources.includes(one)).map(({ matrix }) => matrix.name) };
}
