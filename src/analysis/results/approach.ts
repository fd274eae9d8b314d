import { capitalised } from '../../common/wording.ts';
import type { Clause, Settings } from './result.ts';

/** The pieces of the sentence, which follow each other with a space. */
export function punctuated(approach: readonly Clause[]): Clause[] {
  return approach.map((clause, index) => ({
    ...clause,
    text: `${index === 0 ? capitalised(clause.text) : clause.text}${index === approach.length - 1 ? '.' : ';'}`,
  }));
}

/** An analysis that is built on another may lack the options that a change would set. */
export function withChangesAmong(approach: readonly Clause[], options: object): Clause[] {
  return approach.map(({ text, change }) =>
    change && Object.keys(change.parameters).every((key) => key in options) ? { text, change } : { text },
  );
}

/** What several models resolved, where one set of options gives them all. Where none does, the request must stay as it was asked. */
export function agreedSettings(each: readonly (Settings | undefined)[]): Settings | undefined {
  const entries = each.flatMap((settings) => Object.entries(settings ?? {}));
  const joined = Object.fromEntries(entries);
  return entries.every(([key, value]) => joined[key] === value) ? joined : undefined;
}
