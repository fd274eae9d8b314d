import { levelsOf } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import type { Group } from '../../../study/groups/group.ts';
import { attributeNamed } from '../../../study/lookup.ts';
import type { Explanation } from '../../results/result.ts';
import type { TwoWayInput } from './definition.ts';

export interface Crossed {
  /** Without the samples that are blank in the factor. */
  input: TwoWayInput;
  /** The same, with a group for each combination: by group, then by level. */
  byCell: TwoWayInput;
  levels: string[];
  /** By group, then by level. */
  members: Int32Array[][];
  leftOut: Explanation['leftOut'];
}

/** How far towards white the last level's colour is. */
const PALEST = 0.4;

function paler(colour: string, share: number): string {
  return colour.replace(/[\da-f]{2}/gi, (hex) => {
    const channel = parseInt(hex, 16);
    return Math.round(channel + share * (255 - channel))
      .toString(16)
      .padStart(2, '0');
  });
}

/** Refuses a design in which the three effects cannot be told apart. */
export function crossGroups(whole: TwoWayInput): Crossed {
  const { name: factor, values } = attributeNamed(whole.samples, whole.parameters.factor);
  const isFilled = (sample: number): boolean => values[sample] !== '';
  const columns = whole.columns.filter(isFilled);
  const groups = whole.groups.map((group) => ({ ...group, members: group.members.filter(isFilled) }));
  const levels = levelsOf(columns.map((sample) => values[sample]));
  if (levels.length < 2)
    refuse(
      `“${factor}” has ${levels.length === 0 ? 'no value' : `only the value “${levels[0]}”`} in these groups, and a factor needs at least two. Choose another column, or the one-way ANOVA.`,
    );
  const cells = groups.map(({ name, colour, members }) =>
    levels.map((level, index): Group => {
      const within = members.filter((sample) => values[sample] === level);
      if (within.length === 0)
        refuse(
          `No sample in “${name}” has “${level}” in “${factor}”, and a two-way ANOVA needs every combination. Choose another factor, or leave out that group or those samples.`,
        );
      return {
        name: `${name}, ${level}`,
        colour: paler(colour, (PALEST * index) / (levels.length - 1)),
        members: within,
      };
    }),
  );
  if (columns.length === groups.length * levels.length)
    refuse(
      `Each combination of group and “${factor}” has one sample, so the interaction cannot be told from noise. Add replicates, or compare two groups adjusted for “${factor}”.`,
    );
  const input = { ...whole, groups, columns };
  return {
    input,
    byCell: { ...input, groups: cells.flat() },
    levels,
    members: cells.map((line) => line.map((cell) => Int32Array.from(cell.members))),
    leftOut: whole.columns
      .filter((sample) => !isFilled(sample))
      .map((sample) => ({ sample: whole.samples.ids[sample], reason: `blank in ${factor}` })),
  };
}
