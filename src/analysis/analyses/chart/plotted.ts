import type { Compute } from '../../../common/compute.ts';
import { createMatrix, rowOf, type Matrix, type Samples, type Scale } from '../../../study/dataset.ts';
import { requireSymbols } from '../../../common/search.ts';
import { pairingColumn } from '../../../study/design.ts';
import { symbolColumn } from '../../results/columns.ts';
import { tableOf } from '../../results/table.ts';
import type { Group } from '../../../study/groups/group.ts';
import { analysedRows } from '../../prepare/analysed-values.ts';
import { rowReader } from '../../prepare/read-rows.ts';
import type { Note, Output, Table } from '../../results/result.ts';
import { showsExactP } from '../../shared/plot-symbol.ts';
import { joinSentences, listOf } from '../../../common/wording.ts';
import type { ChartInput, ChartParameters } from './definition.ts';
import { relativeValues } from './relative.ts';

/** The chosen symbols in the samples in play; members of groups index these samples. */
export interface Measured {
  symbols: string[];
  samples: Samples;
  groups: Group[];
  columns: number[];
  parameters: ChartParameters;
  /** The column that pairs samples. */
  subject: string;
  /** As measured, but counts are log2 CPM. */
  measured: Matrix;
  isLogged: boolean;
  exactP?: boolean;
}

export interface Plotted extends Measured {
  /** What is drawn. */
  values: Matrix;
  /** What tests see: on the scale of `measured`, and divided by any reference that differs between samples. */
  tested: Matrix;
  valueLabel: string;
  inOwnUnit?: boolean;
  /** What follows a symbol's name on an axis of its own, or ''. */
  unit: string;
  /** The label of values that are logarithms, once they are turned back. */
  unloggedLabel: string;
  /** Whole sentences on how the values came about, or ''. */
  methods: string;
  notes: Note[];
  references: string[];
}

/** What each type of chart adds to the plotted values. */
export type Drawing = Omit<Output, 'title'>;

const AS_MEASURED: Record<Scale, Pick<Plotted, 'unit' | 'unloggedLabel'>> = {
  linear: { unit: '', unloggedLabel: 'Value' },
  log2: { unit: 'log2', unloggedLabel: 'Value' },
  counts: { unit: 'log2 CPM', unloggedLabel: 'Expression (CPM)' },
  ct: { unit: 'cycles', unloggedLabel: 'Relative expression' },
};

export function rowsOf({ dataset, parameters }: ChartInput): number[] {
  return requireSymbols(dataset.symbols, parameters.symbols).rows;
}

export function titleOf({ symbols }: Measured): string {
  return symbols.length <= 4 ? listOf(symbols) : `${listOf(symbols, 2)} symbols`;
}

export async function plottedValues(
  input: ChartInput,
  rows: readonly number[],
  compute: Compute,
): Promise<Plotted> {
  const { dataset, samples, columns, parameters } = input;
  const prepared = await analysedRows(input, compute);
  const { matrix: stored, transform } = prepared.source;
  // A gene that is off in most samples fails the filter of counts, and is well worth a look.
  const read = rowReader({ matrix: stored, transform: transform && { ...transform, status: undefined } });
  const matrixOf = (wanted: readonly number[]): Matrix => {
    const matrix = createMatrix(wanted.length, columns.length);
    wanted.forEach((row, index) => {
      const [from, to] = [read(row), rowOf(matrix, index)];
      for (let place = 0; place < columns.length; place++) to[place] = from[columns[place]];
    });
    return matrix;
  };
  const inPlay = (values: string[]): string[] => columns.map((column) => values[column]);
  const places = new Map(columns.map((column, place) => [column, place]));
  const chart: Measured = {
    symbols: rows.map((row) => dataset.symbols[row]),
    samples: {
      ids: inPlay(samples.ids),
      attributes: samples.attributes.map((attribute) => ({ ...attribute, values: inPlay(attribute.values) })),
    },
    groups: input.groups.map((group) => ({
      ...group,
      members: group.members.flatMap((member) => places.get(member) ?? []),
    })),
    columns: [...columns.keys()],
    parameters,
    subject: pairingColumn(input.design),
    measured: matrixOf(rows),
    isLogged: dataset.scale !== 'linear',
    exactP: showsExactP(dataset),
  };
  const filtered = chart.symbols.filter((_, index) => prepared.filterReason(rows[index]));
  const notes = [...prepared.notes];
  if (filtered.length > 0)
    notes.unshift({
      level: 'warning',
      text: `${listOf(filtered)} had few reads or a missing count, and would be left out of an analysis.`,
    });
  const { valueLabel, inOwnUnit, references } = prepared;
  const methods = joinSentences(
    prepared.methods,
    filtered.length > 0 &&
      `${listOf(filtered)} did not pass the filter, and ${filtered.length === 1 ? 'is' : 'are'} shown all the same.`,
  );
  if (parameters.values === 'absolute')
    return {
      ...chart,
      values: chart.measured,
      tested: chart.measured,
      valueLabel,
      inOwnUnit,
      ...AS_MEASURED[input.prepared?.raw.scale === 'ct' ? 'ct' : dataset.scale],
      methods,
      notes,
      references,
    };
  const relative = relativeValues(chart, dataset.symbols, matrixOf);
  return {
    ...chart,
    ...relative,
    methods: joinSentences(methods, relative.methods),
    notes: [...relative.notes, ...notes],
    references,
  };
}

/** The drawn values, with a column for each of `names`. */
export function valuesTable(
  symbols: readonly string[],
  names: readonly string[],
  matrix: Matrix,
  title: string,
): Table {
  // The names are the keys of the other columns, and keys must differ.
  let key = 'symbol';
  while (names.includes(key)) key += '_';
  const columns = names.map((name, column) => {
    const values = new Float64Array(matrix.rows);
    for (let row = 0; row < matrix.rows; row++) values[row] = matrix.values[row * matrix.columns + column];
    return { key: name, label: name, kind: 'number' as const, values };
  });
  return tableOf('values', title, [{ ...symbolColumn(symbols), key }, ...columns]);
}
