/** The data as a tidy folder, which R, Stars and a spreadsheet all read. */
import { basename } from 'node:path';
import type { Annotation, Dataset, Samples, Study } from '../../../study/dataset.ts';
import { constraintsOf } from '../../../study/groups/group.ts';
import { datasetOfType } from '../../../study/lookup.ts';
import { isCoded } from '../../../study/terms.ts';
import { groupsBehind, type AnalysisRequest } from '../../../analysis/base/request.ts';
import type { FileChoices, ImportChoices, Role } from '../../../formats/choices.ts';
import type { Grid } from '../../tables/grid.ts';
import { FileNames } from '../file-names.ts';

export const DATA_FOLDER = 'data';
export const METADATA_FILE = `${DATA_FOLDER}/Metadata.csv`;

export interface PackedDataset {
  file: string;
  grid: Grid;
  /** Of the columns that come before the samples. */
  roles: Role[];
}

export function metadataGrid({ ids, attributes }: Samples): Grid {
  return {
    columns: ['Sample_ID', ...attributes.map(({ name }) => name)].map((key) => ({
      key,
      label: key,
      kind: 'text',
    })),
    rowCount: ids.length,
    cell(row, column) {
      if (column === 0) return ids[row];
      const value = attributes[column - 1].values[row];
      // A negative number is no formula, and must not be guarded as one.
      return String(Number(value)) === value && Number.isFinite(Number(value)) ? Number(value) : value;
    },
  };
}

function packDataset(dataset: Dataset, samples: Samples, names: FileNames): PackedDataset {
  const { dataType, symbols, annotations, matrix, measured } = dataset;
  const texts: (Annotation & { role: Role })[] = [
    { name: 'Symbol', role: 'symbol', values: symbols },
    ...annotations.map((annotation) => ({ ...annotation, role: 'annotation' as const })),
  ];
  if (dataType)
    texts.splice(1, 0, { name: 'DataType', role: 'data-type', values: symbols.map(() => dataType) });
  const packed = [...samples.ids.keys()].filter((sample) => measured[sample]);
  return {
    file: `${DATA_FOLDER}/${names.claim(dataType ? `Data_${dataType}` : 'Data', ['.csv'])}.csv`,
    roles: texts.map(({ role }) => role),
    grid: {
      columns: [
        ...texts.map(({ name }) => ({ key: name, label: name, kind: 'text' as const })),
        ...packed.map((sample) => ({ key: samples.ids[sample], label: '', kind: 'number' as const })),
      ],
      rowCount: matrix.rows,
      cell: (row, column) =>
        column < texts.length
          ? texts[column].values[row]
          : matrix.values[row * matrix.columns + packed[column - texts.length]],
    },
  };
}

/** The dataset that was analysed, the `others` beside it, then any whose symbols define a group. */
export function packDatasets(
  study: Study,
  request: AnalysisRequest,
  others: readonly string[] = [],
): PackedDataset[] {
  const defining = groupsBehind(request)
    .flatMap(constraintsOf)
    .flatMap((constraint) => (constraint.kind === 'symbol' ? [constraint.dataType] : []));
  const datasets = new Set(
    [request.dataType, ...others, ...defining].map((type) => datasetOfType(study, type)),
  );
  const names = new FileNames();
  return [...datasets]
    .filter(({ sparse }) => !sparse)
    .map((dataset) => packDataset(dataset, study.samples, names));
}

/** Leaves the reader nothing to guess, so that the packed folder gives back the very study. */
export function packedChoices({ attributes }: Samples, datasets: readonly PackedDataset[]): ImportChoices {
  const described = attributes.filter(({ label, levels }) => label ?? levels);
  const plain = { separator: 'comma', decimal: 'point', headerRow: 1 } as const;
  const files = datasets.map(({ file, roles }): [string, FileChoices] => [
    basename(file),
    {
      ...plain,
      layout: 'symbols-in-rows',
      roles: Object.fromEntries(roles.map((role, column) => [`#${column + 1}`, role])),
    },
  ]);
  return {
    files: Object.fromEntries([[basename(METADATA_FILE), plain], ...files]),
    types: Object.fromEntries(
      attributes.filter((column) => !isCoded(column)).map(({ name, type }) => [name, type]),
    ),
    // Cells are packed as a 10x folder, so these are samples even if barcodes name them.
    ...(datasets.length > 0 && { singleCell: false }),
    ...(described.length > 0 && {
      variables: Object.fromEntries(described.map(({ name, label, levels }) => [name, { label, levels }])),
    }),
  };
}
