import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Study } from '../../src/study/dataset.ts';
import { decodePack, type Library } from '../../src/analysis/base/genes/pack.ts';
import { AnnotationStore } from '../../src/engine/annotation-store.ts';
import { encodePack, type PackDraft } from '../../src/formats/annotations/encode.ts';
import { sampleFolder } from './samples.ts';
import { studyOf } from './study.ts';

export const KIDNEY_LIVER = sampleFolder('kidney-liver');

/** A folder that does not exist, so that no test sees what this computer's user has downloaded. */
export const NO_ADDED_PACKS = resolve(import.meta.dirname, 'no-added-packs');

export const bundledLibrary = new AnnotationStore(NO_ADDED_PACKS).library();

/** The bundled packs, after one more. */
export function libraryWith(draft: PackDraft): { key: string; library: Library } {
  const { key, bytes } = encodePack(draft);
  const pack = decodePack(key, () => bytes, gunzipSync);
  return { key, library: () => [pack, ...bundledLibrary()] };
}

export function kidneyLiverStudy(genes = Infinity): Study {
  const [header, ...rows] = readFileSync(resolve(KIDNEY_LIVER, 'Data.csv'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  return studyOf(
    Object.fromEntries(rows.slice(0, genes).map(([symbol, ...counts]) => [symbol, counts.map(Number)])),
    { Tissue: header.slice(1).map((sample) => sample.slice(4)) },
    'counts',
  );
}
