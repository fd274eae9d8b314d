import { defineKernel } from '../../../common/compute.ts';
import { readFields, type Field } from '../../results/fields.ts';
import { rowReader, type RowSource } from '../../prepare/read-rows.ts';
import { N_FIELD } from '../../shared/several-groups/common-fields.ts';
import { reasonOf } from '../../shared/several-groups/reasons.ts';
import { twoWayAnova, type TwoWayAnova } from '../../stats/two-way-anova.ts';
import { allVary, differInSize, withOwnVariances } from '../../stats/two-way-unequal.ts';

/** `key` ends the effect's column keys. */
export function effectsOf(
  factor: string,
): { key: string; name: string; of: 'first' | 'second' | 'interaction' }[] {
  return [
    { key: 'group', name: 'Group', of: 'first' },
    { key: 'factor', name: factor, of: 'second' },
    { key: 'interaction', name: 'Interaction', of: 'interaction' },
  ];
}

export function fieldsOf(factor: string): Field<TwoWayAnova>[] {
  return [
    N_FIELD,
    ...effectsOf(factor).flatMap(({ key, name, of }): Field<TwoWayAnova>[] => [
      { key: `f_${key}`, label: `F (${name})`, kind: 'number', of: (result) => result[of].f },
      { key: `p_${key}`, label: `p (${name})`, kind: 'p', of: (result) => result[of].p },
      {
        key: `df_${key}`,
        label: `df (${name})`,
        kind: 'number',
        hidden: true,
        of: (result) => result[of].df,
      },
      {
        key: `partial_eta_squared_${key}`,
        label: `Partial η² (${name})`,
        help: 'The effect’s share of its own variation plus that within the combinations.',
        kind: 'number',
        of: (result) => result[of].squares / (result[of].squares + result.squaresWithin),
      },
    ]),
    {
      key: 'df_within',
      label: 'df within combinations',
      kind: 'number',
      hidden: true,
      of: (result) => result.dfWithin,
    },
  ];
}

export const twoWayKernel = defineKernel(
  'two-way-anova',
  ({ source, members, variances }: { source: RowSource; members: Int32Array[][]; variances: string }) => {
    const read = rowReader(source);
    const fields = fieldsOf('');
    return (start, end) => {
      const pooled = Array.from({ length: end - start }, (_, index) =>
        twoWayAnova(read(start + index), members),
      );
      const areOwn = pooled.map(
        (result) => variances !== 'equal' && allVary(result) && (variances === 'own' || differInSize(result)),
      );
      const results = pooled.map((result, at) => (areOwn[at] ? withOwnVariances(result) : result));
      return {
        areOwn,
        numbers: readFields(fields, results),
        reasons: results.map(({ untestable, interaction }) => reasonOf({ untestable, p: interaction.p })),
      };
    };
  },
);
