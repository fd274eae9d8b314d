/** Whether a table's samples are cells, which must never pass for replicates. */
import { createMatrix, type Study } from '../../study/dataset.ts';
import { sparseOf } from '../../study/sparse.ts';
import type { Reading } from '../reading.ts';
import { SUMMARY_NAME } from '../tables/column-names.ts';
import { columnsWith, type DataFile, type Plan } from '../tables/plan.ts';
import { nameKey } from '../../study/cells/spellings.ts';
import { importChoice } from '../problems.ts';

const BARCODE = /[ACGT]{12}/i;
/** More than a plate of 384 barcoded bulk samples. */
const FEWEST_CELLS = 400;

export function areCells(ids: readonly string[], { choices }: Reading): boolean {
  return choices.singleCell ?? (ids.length >= FEWEST_CELLS && ids.every((id) => BARCODE.test(id)));
}

/** Whether a table holds cells, and asks for nothing that is done on a dense matrix: merging, recoding or adding up. */
export function staysSparse(
  { metadata, reading }: DataFile,
  plan: Plan,
  samples: readonly string[],
  lastSymbol: string,
): boolean {
  const { duplicates = 'keep', missing = [], zeros } = reading.choices;
  const hasTypes = plan.typeRow !== undefined || columnsWith(plan, 'data-type').length > 0;
  const mayEndInTotals = lastSymbol === '' || SUMMARY_NAME.test(nameKey(lastSymbol));
  return (
    areCells(samples, reading) &&
    areCells(metadata?.ids ?? samples, reading) &&
    reading.survey.dataFiles.length === 1 &&
    plan.layout !== 'long' &&
    !hasTypes &&
    !mayEndInTotals &&
    (duplicates === 'keep' || duplicates === 'refuse') &&
    missing.length === 0 &&
    !plan.zerosAreMissing &&
    zeros !== 'missing'
  );
}

export function withCellsNoticed(study: Study, reading: Reading): Study {
  if (!study.datasets.some(({ sparse }) => sparse) && !areCells(study.samples.ids, reading)) return study;
  if (!reading.choices.singleCell)
    reading.note(
      'matched',
      undefined,
      'The samples are named by barcodes, so they were taken for single cells.',
      { choices: [importChoice('Read them as samples', { singleCell: false })] },
    );
  const datasets = study.datasets.map((dataset) => ({
    ...dataset,
    matrix: createMatrix(dataset.matrix.rows, 0),
    sparse: dataset.sparse ?? sparseOf(dataset.matrix, dataset.measured),
  }));
  return { ...study, datasets };
}
