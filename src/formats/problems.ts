import { StarsError } from '../common/errors.ts';
import { badFile, columnLetters, type Place } from '../common/bad-file.ts';
import { quoted } from '../common/wording.ts';
import type { Choice, Question } from '../study/questions.ts';
import type { ImportChoices, FileChoices } from './choices.ts';

export { badFile, columnLetters, type Place };

export function columnLabel(header: readonly string[], index: number): string {
  return header[index] ? `${columnLetters(index)} (${quoted(header[index])})` : columnLetters(index);
}

export function importChoice(label: string, importChoices: ImportChoices, isLikely?: boolean): Choice {
  return { label, action: { importChoices }, ...(isLikely && { isLikely }) };
}

export function fileChoice(label: string, file: string, choices: FileChoices, isLikely?: boolean): Choice {
  return importChoice(label, { files: { [file]: choices } }, isLikely);
}

export const METADATA_FROM_NAMES = importChoice('Group the samples by their names', {
  metadata: { from: 'names' },
});

export const PAD_SHORT_ROWS = {
  code: 'short-row',
  choices: [importChoice('Take the cells that short rows lack as missing', { padShortRows: true })],
};

/** Adds to the codes that were given already. */
export function missingChoice(code: string, { missing = [] }: ImportChoices): Choice {
  return importChoice(`Take ${quoted(code)} as missing`, { missing: [...missing, code] });
}

/** A refusal of a file, with the choices that would mend it. */
export function askOfFile(place: Place, message: string, question: Omit<Question, 'place'>): never {
  return badFile(place, message, {
    question: { ...question, place: { ...place, row: place.row?.toString() } },
  });
}

const ACCESS_REMEDIES: Record<string, string> = {
  ENOENT: 'It does not exist. Check the name, and that its drive is connected.',
  EACCES: 'You may not read it. Ask its owner for access, or make a copy.',
  EPERM: 'You may not read it. Ask its owner for access, or make a copy.',
  EBUSY: 'Another program has locked it. Close it there, and try again.',
};

/** Turns a failure of the file system into a refusal, and passes anything else on. */
export function explainAccess(file: string, error: unknown): never {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (!code || !syscall) throw error;
  return badFile(
    { file },
    ACCESS_REMEDIES[code] ?? `It could not be read (${code}). Copy it to this computer, and try again.`,
  );
}

/** A file that cannot be read is refused only if it comes to be used. */
export async function unlessBad<Result>(attempt: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await attempt();
  } catch (error) {
    if (error instanceof StarsError && error.code === 'bad-file') return undefined;
    throw error;
  }
}
