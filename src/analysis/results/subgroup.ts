/** A result on some of the samples says so in its title, its figures and its methods. */
import { listOf } from '../../common/wording.ts';
import { describeGroup } from '../../study/groups/describe.ts';
import type { GroupDefinition } from '../../study/groups/group.ts';
import { nameSubgroup } from '../../study/groups/name-subgroup.ts';
import type { Output } from './result.ts';

/** Those in any of `groups` took part. `noun` is what they are, such as "cells". */
export function namingSubgroup(output: Output, groups: readonly GroupDefinition[], noun: string): Output {
  if (groups.length === 0) return output;
  const names = groups.map((group) => (noun === 'cells' ? group.name : nameSubgroup(group)));
  const name = listOf(names, Infinity);
  const only = `Only the ${noun} of ${listOf(
    names.map((text) => `“${text}”`),
    Infinity,
  )}`;
  const isPlain = groups.every(
    (group, index) => names[index] === describeGroup(group).replace(' is ', ' = '),
  );
  const constraints = isPlain ? '' : ` (${groups.map(describeGroup).join('; ')})`;
  return {
    ...output,
    title: `${output.title}, within ${name}`,
    methods: `${only}${constraints} were used. ${output.methods}`,
    figures: output.figures.map((figure) => ({
      ...figure,
      subtitle: [`Within ${name}`, figure.subtitle].filter(Boolean).join('; '),
      legend: `${figure.legend} ${only} were used.`,
    })),
  };
}
