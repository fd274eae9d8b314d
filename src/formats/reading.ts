import { chosenFor } from '../study/lookup.ts';
import type { Compute } from '../common/compute.ts';
import type { Remedy } from '../study/questions.ts';
import type { FileChoices, ImportChoices } from './choices.ts';
import type { Codebook } from './one-sheet/redcap-dictionary.ts';
import type { ReceiptEntry, SourceFile } from './receipt.ts';
import type { Survey } from './survey.ts';
import type { Unpacked } from './text/contained.ts';

/** What every step of one import shares. */
export interface Reading {
  choices: ImportChoices;
  compute: Compute;
  survey: Survey;
  /** A REDCap data dictionary that lies beside the tables. */
  codebook?: Codebook;
  lastUnpacked?: Map<string, Unpacked>;
  files: SourceFile[];
  entries: ReceiptEntry[];
  /** Reports progress, and throws if the import was cancelled. */
  progress(label: string, fraction: number): void;
  note(
    kind: ReceiptEntry['kind'],
    file: string | undefined,
    text: string,
    more?: Remedy & Pick<ReceiptEntry, 'effect'>,
  ): void;
}

export function dataFileChoices({ files }: ImportChoices, name: string): FileChoices {
  const [common, own] = [chosenFor(files, '*'), chosenFor(files, name)];
  return { ...common, ...own, roles: { ...common?.roles, ...own?.roles } };
}
