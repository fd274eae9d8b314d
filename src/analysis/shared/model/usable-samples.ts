/** A sample with a blank in a column that the model needs is left out. */
import { refuse } from '../../../common/errors.ts';
import { plural, quoted } from '../../../common/wording.ts';
import type { Group } from '../../../study/groups/group.ts';
import { ask, parameterChoice } from '../../../study/questions.ts';
import { areMostLost, LEAVE_OUT } from '../../base/incomplete.ts';
import type { Explanation } from '../../results/result.ts';
import { groupsOrAll } from '../plot-symbol.ts';
import { ignoring, leavingOut, type Adjustment } from './adjustments.ts';
import { modelParametersOf, type ModelInput } from './parameters.ts';

export interface Needed {
  name: string;
  valueOf(sample: number): string;
}

/** With no design, the user has asked for the plain numbers. */
function checkLosses(input: ModelInput, adjustments: readonly Adjustment[]): void {
  if (!input.design || adjustments.length === 0 || modelParametersOf(input).dropIncomplete) return;
  for (const { name, members } of groupsOrAll(input)) {
    const lost = members.filter((sample) => adjustments.some(({ column }) => column.values[sample] === ''));
    if (!areMostLost(lost.length, members.length)) continue;
    const gaps = ({ column }: Adjustment): number =>
      lost.filter((sample) => column.values[sample] === '').length;
    const [culprit] = adjustments.toSorted((a, b) => gaps(b) - gaps(a));
    const term = { name: culprit.column.name, origin: culprit.origin };
    ask(
      `Missing values, ${gaps(culprit) < lost.length ? 'chiefly ' : ''}in ${quoted(term.name)}, would remove ${lost.length} of the ${plural(members.length, 'sample')} of ${quoted(name)}. What is left may give a misleading result. How should Stars go on?`,
      {
        code: 'mostly-missing',
        place: { column: term.name },
        choices: [
          parameterChoice(`Go on without ${term.name}`, leavingOut(input, term)),
          ...(members.length - lost.length >= 2 ? [LEAVE_OUT] : []),
        ],
      },
    );
  }
}

/** Nobody chose the design's columns for this analysis, so one must not cost most of a group unasked. */
export function checkMostlyFilled(input: ModelInput, adjustments: readonly Adjustment[]): void {
  for (const { column, origin } of adjustments.filter((adjustment) => adjustment.origin !== 'chosen'))
    for (const { name, members } of groupsOrAll(input)) {
      const blanks = members.filter((sample) => column.values[sample] === '').length;
      if (2 * blanks <= members.length) continue;
      ask(
        `The ${origin} ${quoted(column.name)} is blank in ${blanks} of the ${plural(members.length, 'sample')} of ${quoted(name)}, so allowing for it would leave most of them out. Fill in the blanks, or go on without it.`,
        {
          code: 'mostly-blank',
          place: { column: column.name },
          choices: [
            { label: `Go on without ${column.name}`, action: { parameters: ignoring(input, column.name) } },
          ],
        },
      );
    }
  checkLosses(input, adjustments);
}

function refuseSmall({ name, members }: Group, kept: number, needed: readonly Needed[]): never {
  const blanks = needed.filter(({ valueOf }) => members.some((sample) => valueOf(sample) === ''));
  const columns = blanks.map((column) => quoted(column.name)).join(' and ');
  return refuse(
    `The group ${quoted(name)} has ${plural(kept, 'sample')}${columns && ` with a value in ${columns}`}, and a comparison needs at least 2 in each group. ${columns ? 'Fill in the blanks' : 'Add samples to it'}, or choose another group.`,
  );
}

/** In the order of the groups, each of which must keep `fewest`. */
export function usableSamples(
  input: ModelInput,
  needed: readonly Needed[],
  fewest: number,
): { samples: number[]; leftOut: Explanation['leftOut'] } {
  const blankIn = (sample: number): Needed | undefined =>
    needed.find(({ valueOf }) => valueOf(sample) === '');
  const samples = groupsOrAll(input).flatMap((group) => {
    const kept = group.members.filter((sample) => !blankIn(sample));
    return kept.length < fewest ? refuseSmall(group, kept.length, needed) : kept;
  });
  const leftOut = input.columns.flatMap((sample) => {
    const blank = blankIn(sample);
    return blank ? { sample: input.samples.ids[sample], reason: `blank in ${blank.name}` } : [];
  });
  return { samples, leftOut };
}
