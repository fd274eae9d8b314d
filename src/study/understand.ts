/** The values as read + the user's edits → the study that every analysis sees. */
import { refuse } from '../common/errors.ts';
import { quoted } from '../common/wording.ts';
import { createMatrix, type Attribute, type Dataset, type Samples, type Study } from './dataset.ts';
import type { Edits } from './edits.ts';
import { meaningOf, type Meaning } from './meaning.ts';
import { cellsOf, typedColumn } from './typing.ts';

/** Prepared values are kept by matrix, and the view is made after every change, so the same edits give the same objects. */
const understood = new WeakMap<Study, WeakMap<Edits, Study>>();

function withMeaning(column: Attribute, stated: Meaning): Attribute {
  const meaning = { ...meaningOf(column), ...stated };
  // A code that turned numbers into categories leaves them numbers once it is known.
  if (stated.missing && !stated.type && !meaning.levels && column.type !== 'numeric') delete meaning.type;
  if (stated.type && !stated.levels && stated.type !== 'ordered' && stated.type !== 'category')
    delete meaning.levels;
  return typedColumn(column.name, cellsOf(column), meaning, {
    decimal: column.type === 'numeric' ? 'point' : undefined,
    say() {},
    refuse: (message) => refuse(`Column ${quoted(column.name)}: ${message}`),
  });
}

/** So that every chart and test of symbols works on a study that is one sheet. */
function datasetOfColumns({ ids, attributes }: Samples): Dataset {
  const numeric = attributes.filter(({ type }) => type === 'numeric');
  const matrix = createMatrix(numeric.length, ids.length);
  for (const [row, { values }] of numeric.entries())
    matrix.values.set(
      values.map((value) => (value === '' ? NaN : Number(value))),
      row * ids.length,
    );
  return {
    dataType: '',
    symbols: numeric.map(({ name }) => name),
    annotations: [],
    scale: 'linear',
    matrix,
    measured: ids.map(() => true),
    ofColumns: true,
  };
}

function withEdits(asRead: Study, edits: Edits): Study {
  const stated = new Map(edits.meanings.map(({ column, meaning }) => [column, meaning]));
  const attributes = asRead.samples.attributes.map((column) => {
    const meaning = stated.get(column.name);
    return meaning ? withMeaning(column, meaning) : column;
  });
  const samples = { ...asRead.samples, attributes };
  return { samples, datasets: asRead.datasets.length > 0 ? asRead.datasets : [datasetOfColumns(samples)] };
}

export function understand(asRead: Study, edits: Edits): Study {
  const byEdits = understood.get(asRead) ?? new WeakMap<Edits, Study>();
  const study = byEdits.get(edits) ?? withEdits(asRead, edits);
  understood.set(asRead, byEdits.set(edits, study));
  return study;
}
