import type { ImportChoices } from '../../formats/choices.ts';
import type { Survey } from '../../formats/survey.ts';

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
