import type { AttributeType, Meaning } from './meaning.ts';

export const SCALES = ['linear', 'log2', 'counts', 'ct'] as const;
export type Scale = (typeof SCALES)[number];

export const SCALE_LABELS: Record<Scale, string> = {
  linear: 'Linear',
  log2: 'Log2',
  counts: 'Sequencing counts',
  ct: 'Ct (qPCR)',
};

/** Whether 0 is an ordinary value, and a difference stands for a ratio. */
export const isLogarithmic = (scale: Scale): boolean => scale === 'log2' || scale === 'ct';

/** Symbol-major, on shared memory: symbol `row` in sample `column` is `values[row * columns + column]`. NaN is missing. */
export interface Matrix {
  rows: number;
  columns: number;
  values: Float64Array;
}

/** Symbol-major, on shared memory: row `r` has the entries from `starts[r]` to before `starts[r + 1]`, and zeros. */
export interface SparseMatrix {
  rows: number;
  columns: number;
  starts: Int32Array;
  /** Each entry's column, ascending within a row. */
  indexes: Int32Array;
  /** Exact for counts up to 16 million. */
  values: Float32Array;
}

/** One column of the table of samples. */
export interface Attribute extends Meaning {
  name: string;
  type: AttributeType;
  /** One per sample; '' is blank. Numbers are written so that `Number()` reads them, dates as YYYY-MM-DD. */
  values: string[];
  /** Per sample, the cell's own text where its value does not show it, as with a missing code; else ''. */
  written?: string[];
  /** Of a derived column: those that its formula names. */
  derivedFrom?: string[];
  /** Of a derived column that is a logarithm. */
  logBase?: number;
}

/** The attribute that names the person or animal, and so pairs samples. */
export const SUBJECT = 'Subject_title';

export interface Samples {
  ids: string[];
  attributes: Attribute[];
  /** No column names the rows, so their ids were made from their cells. */
  hasMadeIds?: true;
}

export interface Annotation {
  name: string;
  /** One per symbol. */
  values: string[];
}

export interface Dataset {
  /** A tag such as RNA or PROT; '' where the files give none. */
  dataType: string;
  /** Unique within the dataset. */
  symbols: string[];
  annotations: Annotation[];
  scale: Scale;
  /** As read, never changed. It has a column for every sample of the study. */
  matrix: Matrix;
  /** Single-cell data: the study's samples are cells, their values are here, and `matrix` has no columns. */
  sparse?: SparseMatrix;
  /** Per sample: whether any file of this data type holds it. */
  measured: boolean[];
  /** Its symbols are the numeric columns of a study that has no matrix. It is made from them, and never stored. */
  ofColumns?: true;
  /** Only after preparation, of counts: what their libraries are scaled by, in place of TMM. */
  depthBy?: 'total' | 'median' | 'median-ratio';
  /** Only after preparation, of Ct: what its log2 values are called. */
  logUnit?: '−Ct' | '−ΔCt';
  /** Only after preparation: laid out as the matrix, with 1 where a missing value was filled in. */
  imputed?: Uint8Array;
}

export interface Study {
  samples: Samples;
  datasets: Dataset[];
}

/** A study that is one table, whose symbols are its numeric columns. */
export function isSheet({ datasets }: Study): boolean {
  return datasets.every(({ ofColumns }) => ofColumns);
}

export function sharedFloat64(length: number): Float64Array {
  return new Float64Array(new SharedArrayBuffer(length * Float64Array.BYTES_PER_ELEMENT));
}

export function sharedInt32(length: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(length * Int32Array.BYTES_PER_ELEMENT));
}

export function createMatrix(rows: number, columns: number): Matrix {
  return { rows, columns, values: sharedFloat64(rows * columns) };
}

export function rowOf(matrix: Matrix, row: number): Float64Array {
  return matrix.values.subarray(row * matrix.columns, (row + 1) * matrix.columns);
}

/** The distinct non-blank values, in order of first appearance. */
export function levelsOf(values: readonly string[]): string[] {
  return [...new Set(values)].filter((value) => value !== '');
}
