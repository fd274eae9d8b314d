import { expect } from 'vitest';
import { inlineCompute } from '../../src/common/compute.ts';
import { rowOf, type Dataset } from '../../src/study/dataset.ts';
import { NO_EDITS } from '../../src/study/edits.ts';
import { understand } from '../../src/study/understand.ts';
import { StarsError } from '../../src/common/errors.ts';
import type { ImportChoices } from '../../src/formats/choices.ts';
import { readDataFolder, type Imported } from '../../src/formats/data-folder.ts';
import { scratchFolder } from '../support/engine.ts';

export type Files = Record<string, string | Uint8Array>;

export const METADATA = 'Sample_ID,Subject_title,Arm\nS1,P1,Control\nS2,P2,Control\nS3,P3,Treated\n';
export const DATA = 'Symbol,S1,S2,S3\nIL6,0.5,1250.25,3\nTNF,0,,-6.5\n';
export const VALUES = { IL6: [0.5, 1250.25, 3], TNF: [0, NaN, -6.5] };

/** Rows of tab-separated text, written with | for each tab. */
export const tabs = (...rows: string[]) => rows.map((row) => `${row.replaceAll('|', '\t')}\n`).join('');

export const read = (files: Files, choices?: ImportChoices) =>
  readDataFolder(scratchFolder(files), inlineCompute, { choices });
export const readData = (data: string | Uint8Array, choices?: ImportChoices) =>
  read({ 'Metadata.csv': METADATA, 'Data.csv': data }, choices);
export const readMetadata = (metadata: string | Uint8Array, choices?: ImportChoices) =>
  read({ 'Metadata.csv': metadata, 'Data.csv': DATA }, choices);

export function valuesOf(from: Imported | Dataset): Record<string, number[]> {
  const { symbols, matrix } = 'study' in from ? understand(from.study, NO_EDITS).datasets[0] : from;
  return Object.fromEntries(symbols.map((symbol, row) => [symbol, [...rowOf(matrix, row)]]));
}

export const attributesOf = ({ study }: Imported) =>
  Object.fromEntries(study.samples.attributes.map(({ name, values }) => [name, values]));
export const notesOf = ({ receipt }: Imported) =>
  receipt.entries.map(({ kind, text }) => `${kind}: ${text}`).join('\n');

export async function refusalOf(reading: Promise<unknown>): Promise<StarsError> {
  const error = await reading.then(
    () => undefined,
    (thrown: unknown) => thrown,
  );
  expect(error).toBeInstanceOf(StarsError);
  return error as StarsError;
}
