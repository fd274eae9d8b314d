import { z } from 'zod';
import { isSheet, type Dataset, type Samples, type Study } from '../../study/dataset.ts';
import { refuse } from '../../common/errors.ts';
import { NO_EDITS, type Edits } from '../../study/edits.ts';
import { datasetOfType } from '../../study/lookup.ts';
import { labelOf } from '../../study/meaning.ts';
import {
  rowCountOf,
  type ColumnDefinition,
  type Sorting,
  type Table,
} from '../../analysis/results/result.ts';
import { sparseValueAt } from '../../study/sparse.ts';
import type { CallContext } from '../method.ts';
import { preparedOf } from '../preparation.ts';
import { tableIn } from '../results/behind-result.ts';

/** Anything that the window shows as a table: a result's, the data, or the metadata. */
export interface Grid {
  columns: ColumnDefinition[];
  rowCount: number;
  sorting?: Sorting;
  cell(row: number, column: number): string | number;
  /** Whether the cell's value was filled in. */
  isImputed?(row: number, column: number): boolean;
}

/** `pending` is the folder that was just read and is not yet imported. */
const of = z.enum(['project', 'pending']);

export const gridSourceSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('result'), resultId: z.string(), tableId: z.string() }),
  z.object({ kind: z.literal('data'), of, dataType: z.string() }),
  z.object({ kind: z.literal('prepared'), dataType: z.string() }),
  z.object({ kind: z.literal('metadata'), of }),
]);
export type GridSource = z.infer<typeof gridSourceSchema>;

// One grid per source, so that its last arrangement can be remembered.
const grids = new WeakMap<object, Grid>();

function remembered(source: object, make: () => Grid): Grid {
  const grid = grids.get(source) ?? make();
  grids.set(source, grid);
  return grid;
}

export function gridOfTable(table: Table): Grid {
  return remembered(table, () => ({
    columns: table.columns.map(({ key, label, kind, help, hidden, prominent }) => ({
      key,
      label,
      kind,
      help,
      hidden,
      prominent,
    })),
    rowCount: rowCountOf(table),
    sorting: table.sorting,
    cell: (row, column) => table.columns[column].values[row],
  }));
}

/** Nobody reads a matrix of cells across, and a heading for each would stall the window. */
const MOST_CELL_COLUMNS = 500;

/** The samples that were `added` have a column before they have a value. */
function gridOfData(dataset: Dataset, samples: Samples, added: readonly string[] = []): Grid {
  const { symbols, annotations, matrix, sparse, measured, imputed } = dataset;
  const texts = [symbols, ...annotations.map(({ values }) => values)];
  const isAdded = new Set(added);
  const shown = [...samples.ids.keys()]
    .filter((sample) => measured[sample] || isAdded.has(samples.ids[sample]))
    .slice(0, sparse && MOST_CELL_COLUMNS);
  return {
    columns: [
      { key: 'symbol', label: 'Symbol', kind: 'symbol' },
      ...annotations.map(({ name }, index) => ({
        key: `annotation:${index}`,
        label: name,
        kind: 'text' as const,
      })),
      ...shown.map((sample) => ({
        key: `sample:${samples.ids[sample]}`,
        label: samples.ids[sample],
        kind: 'number' as const,
      })),
    ],
    rowCount: matrix.rows,
    cell: (row, column) =>
      column < texts.length
        ? texts[column][row]
        : sparse
          ? sparseValueAt(sparse, row, shown[column - texts.length])
          : matrix.values[row * matrix.columns + shown[column - texts.length]],
    isImputed:
      imputed && ((row, column) => imputed[row * matrix.columns + shown[column - texts.length]] === 1),
  };
}

function gridOfMetadata(study: Study, { derived }: Edits): Grid {
  const { ids, attributes } = study.samples;
  return gridOfTable({
    id: 'metadata',
    title: 'Metadata',
    columns: [
      { key: 'sample', label: isSheet(study) ? 'ID' : 'Sample_ID', kind: 'sample', values: ids },
      ...attributes.map(({ name, type, values, label, unit }) => {
        const formula = derived.find((column) => column.name === name)?.formula;
        const help = [label, formula ? `= ${formula}` : `Read as: ${type}`].filter(Boolean).join('. ');
        const heading = { key: `attribute:${name}`, label: labelOf({ name, unit }), help };
        return type === 'numeric'
          ? {
              ...heading,
              kind: 'number' as const,
              values: Float64Array.from(values, (value) => (value === '' ? NaN : Number(value))),
            }
          : { ...heading, kind: 'text' as const, values };
      }),
    ],
  });
}

export async function gridOf(source: GridSource, context: CallContext): Promise<Grid> {
  const { session } = context;
  if (source.kind === 'prepared') {
    const { samples } = session.study;
    const { dataset } = await preparedOf(source.dataType, context);
    return remembered(dataset.matrix, () => gridOfData(dataset, samples));
  }
  if (source.kind === 'result') return gridOfTable(tableIn(session.result(source.resultId), source.tableId));
  const study: Study =
    source.of === 'project'
      ? session.study
      : (session.pendingImport?.study ?? refuse('No folder has been read.'));
  const edits = source.of === 'project' ? session.project.edits : NO_EDITS;
  if (source.kind === 'metadata') return remembered(study.samples, () => gridOfMetadata(study, edits));
  const dataset = datasetOfType(study, source.dataType);
  return remembered(dataset.matrix, () => gridOfData(dataset, study.samples, edits.addedRows));
}

export function pickColumns(grid: Grid, keys: readonly string[]): number[] {
  const indexes = new Map(grid.columns.map(({ key }, index) => [key, index]));
  return keys.map((key) => indexes.get(key) ?? refuse(`The table has no column “${key}”.`));
}
