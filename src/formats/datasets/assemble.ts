import { SCALE_LABELS, type Dataset } from '../../study/dataset.ts';
import { listOf } from '../../common/wording.ts';
import { cellDatasetOfTable } from '../cells/dataset.ts';
import { areCells } from '../cells/notice.ts';
import { USUAL_CODES } from '../../study/cells/numbers.ts';
import { badFile, missingChoice } from '../problems.ts';
import type { Reading } from '../reading.ts';
import type { DatasetSummary } from '../receipt.ts';
import { mergeParts, splitByType } from './merge.ts';
import type { Part } from './part.ts';
import { denseCellScale, detectScale } from './scale.ts';
import { summarise } from './summary.ts';
import { withDistinctSymbols } from './symbols.ts';

/** One scale will be applied to all the files, so they had better share it. */
async function checkScalesAgree(parts: readonly Part[], reading: Reading): Promise<void> {
  if (parts.length < 2) return;
  const sure: [string, string][] = [];
  for (const { file, matrix, scale: stated } of parts) {
    const summary = await summarise(matrix, reading.compute);
    const { scale, doubt } = stated ?? detectScale(matrix, summary);
    if (!doubt && summary.present > 0) sure.push([SCALE_LABELS[scale].toLowerCase(), file]);
  }
  const examples = [...new Map(sure)].map(([scale, file]) => `${file} looks like ${scale}`);
  if (examples.length > 1)
    reading.note(
      'warning',
      undefined,
      `Files on different scales were merged: ${listOf(examples)}. Give each its own DataType, or put them on one scale.`,
    );
}

export async function assembleDatasets(
  parts: readonly Part[],
  ids: readonly string[],
  reading: Reading,
): Promise<{ datasets: Dataset[]; summaries: DatasetSummary[] }> {
  const datasets: Dataset[] = [];
  const summaries: DatasetSummary[] = [];
  for (const [dataType, written] of splitByType(parts)) {
    const ofType = written.map((part) => withDistinctSymbols(part, reading));
    const { entries } = ofType[0];
    if (entries) {
      const { dataset, summary } = await cellDatasetOfTable(
        ofType[0],
        entries,
        { dataType, ids },
        reading.compute,
      );
      return { datasets: [dataset], summaries: [summary] };
    }
    await checkScalesAgree(ofType, reading);
    const merged = mergeParts(ofType, ids, reading);
    const summary = await summarise(merged.matrix, reading.compute);
    const values = dataType ? `${dataType} values` : 'values';
    if (summary.present === 0)
      badFile(
        { file: ofType[0].file },
        `All its ${values} are missing. Check that the table was exported with its numbers.`,
      );
    const stated = ofType.every((part) => part.scale?.scale === ofType[0].scale?.scale)
      ? ofType[0].scale
      : undefined;
    const detected = areCells(ids, reading) ? denseCellScale(summary) : detectScale(merged.matrix, summary);
    // Perseus and spreadsheets keep a program's column names when they log its values.
    const { scale, reason, doubt } =
      detected.scale === 'log2' && stated?.scale !== 'log2' ? detected : (stated ?? detected);
    if (doubt)
      reading.note(
        'warning',
        undefined,
        `The ${values} were taken as ${SCALE_LABELS[scale].toLowerCase()}, but do not show their scale for certain. ${doubt}.`,
      );
    if (USUAL_CODES.includes(summary.min))
      reading.note(
        'warning',
        undefined,
        `The lowest of the ${values} is ${summary.min}. If that stands for a missing value, add it to the codes for those.`,
        { choices: [missingChoice(String(summary.min), reading.choices)] },
      );
    const [symbols, samples] = [merged.symbols.length, merged.measured.filter(Boolean).length];
    datasets.push({ dataType, ...merged, scale });
    summaries.push({
      dataType,
      symbols,
      samples,
      missing: symbols * samples - summary.present,
      zeros: summary.zeros,
      scale,
      scaleReason: reason,
    });
  }
  return { datasets, summaries };
}
