import { inlineCompute, type Compute } from '../../src/common/compute.ts';
import { createMatrix, type Scale, type Study } from '../../src/study/dataset.ts';
import { designOf } from '../../src/study/design.ts';
import { NO_EDITS, withMeanings, type ColumnChange } from '../../src/study/edits.ts';
import { understand } from '../../src/study/understand.ts';
import { groupsFromColumn } from '../../src/study/groups/from-column.ts';
import type { ParameterValues } from '../../src/analysis/base/parameters.ts';
import type { AnalysisRequest } from '../../src/analysis/base/request.ts';
import { type Output, type Table } from '../../src/analysis/results/result.ts';
import { runAnalysis } from '../../src/analysis/analyses/run-analysis.ts';

/** Samples are S1, S2, …, each its own subject unless the metadata says otherwise. */
export function studyOf(
  rows: Record<string, ArrayLike<number>>,
  metadata: Record<string, (string | number)[]> = {},
  scale: Scale = 'log2',
): Study {
  const symbols = Object.keys(rows);
  const ids = Array.from(rows[symbols[0]], (_, index) => `S${index + 1}`);
  const matrix = createMatrix(symbols.length, ids.length);
  symbols.forEach((symbol, row) => matrix.values.set(rows[symbol], row * ids.length));
  const attributes = Object.entries({ Subject_title: ids, ...metadata }).map(([name, values]) => ({
    name,
    type: values.some((value) => typeof value === 'number') ? ('numeric' as const) : ('category' as const),
    values: values.map(String),
  }));
  return {
    samples: { ids, attributes },
    datasets: [{ dataType: '', symbols, annotations: [], scale, matrix, measured: ids.map(() => true) }],
  };
}

export interface Choice {
  by?: string;
  levels?: string[];
  scale?: Scale;
  parameters?: ParameterValues;
  preparation?: ParameterValues;
  meanings?: ColumnChange[];
  /** With the design that the columns show, as the engine runs it. */
  designed?: boolean;
}

export function requestOf(
  study: Study,
  analysis: string,
  { by, levels, scale, preparation, designed, parameters = {} }: Choice = {},
): AnalysisRequest {
  return {
    analysis,
    scale,
    preparation,
    parameters,
    exclusions: [],
    design: designed ? designOf(study.samples, study.datasets) : undefined,
    groups: by ? groupsFromColumn(study.samples, by, levels) : [],
  };
}

export function analyse(
  study: Study,
  analysis: string,
  choice: Choice = {},
  compute: Compute = inlineCompute,
) {
  const understood = understand(study, withMeanings(NO_EDITS, choice.meanings ?? []));
  return runAnalysis(understood, requestOf(understood, analysis, choice), compute);
}

export function tableOf({ tables }: Output, id: string): Table {
  return tables.find((table) => table.id === id)!;
}

export function rowsOf(table: Table): Record<string, string | number>[] {
  return Array.from(table.columns[0].values, (_, row) =>
    Object.fromEntries(table.columns.map((column) => [column.key, column.values[row]])),
  );
}
