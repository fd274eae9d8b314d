import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { findPack, PACK_ENDING, SPECIES } from '../../../src/analysis/base/genes/pack.ts';
import { AnnotationStore } from '../../../src/engine/annotation-store.ts';

/** For the conversion page: the latest identifiers on this computer, so the full ones once they are downloaded. */
export function copyIdentifiers(folder: string): void {
  const store = new AnnotationStore();
  for (const species of SPECIES) {
    const pack = findPack(store.library(), 'identifiers', species);
    if (!pack) throw new Error(`annotations/ has no identifiers for ${species}`);
    copyFileSync(store.fileOf(pack.info.key), join(folder, `identifiers-${species}${PACK_ENDING}`));
  }
}
