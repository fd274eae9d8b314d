/** Questions and remedies are data: the window makes buttons of them, and the command makes options. */
import { StarsError, type ErrorReport } from '../common/errors.ts';
import type { Scale } from './dataset.ts';
import type { ColumnChange } from './edits.ts';

/** What a choice changes, before the call is tried again. */
export interface Action {
  /** Of this run. */
  parameters?: Record<string, string | number | boolean | null>;
  request?: { dataType?: string; scale?: Scale; dropShared?: boolean };
  /** Stored with the project, so that it is asked once. */
  meanings?: ColumnChange[];
}

export interface Choice {
  label: string;
  action: Action;
  isLikely?: boolean;
}

export interface Question {
  /** Names the kind, such as 'event-value'. Code and tests branch on it, and never on the message. */
  code: string;
  place: { file?: string; row?: string; column?: string; symbol?: string };
  /** A few of the user's own values. */
  examples?: string[];
  choices: Choice[];
}

/** Stops the call. The message is the plain question, or the refusal that the choices would mend. */
export function ask(message: string, question: Question): never {
  throw new StarsError('question', message, { question });
}

export function questionOf({ details }: Pick<ErrorReport, 'details'>): Question | undefined {
  return details?.question as Question | undefined;
}
