import type { ImportChoices } from '../../formats/choices.ts';
import type { Survey } from '../../formats/survey.ts';
import type { Action } from '../../study/questions.ts';

/** What every part of the assistant is given. */
export interface Choosing {
  /** From the latest reading, which may lag behind the choices. */
  survey: Survey;
  choices: ImportChoices;
  /** A choice that is set to undefined goes back to being detected. */
  choose(change: ImportChoices): void;
}

export function changed<Choices extends object>(choices: Choices | undefined, change: Choices): Choices {
  return Object.fromEntries(
    Object.entries({ ...choices, ...change }).filter(([, value]) => value !== undefined),
  ) as Choices;
}

export function splitList(text: string, separator: string): string[] | undefined {
  return text.trim() === '' ? undefined : text.split(separator).map((item) => item.trim());
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function laidOver(earlier: unknown, change: unknown): unknown {
  if (!isRecord(earlier) || !isRecord(change)) return change;
  const changes = Object.entries(change).map(([key, value]) => [key, laidOver(earlier[key], value)]);
  return { ...earlier, ...Object.fromEntries(changes) };
}

/** An answer about one file or column leaves the choices about the others as they are. */
export function answered(choices: ImportChoices | undefined, { importChoices = {} }: Action): ImportChoices {
  return laidOver(choices, importChoices) as ImportChoices;
}
