import type { Definition } from '../../analysis/base/analysis.ts';
import type { GroupDefinition } from '../../study/groups/group.ts';
import { defaultOf, isShown, withDefaults, type ParameterValues } from '../../analysis/base/parameters.ts';

/** Only what the user can see counts: an option that the form has hidden goes back to its default. */
export function visibleParameters(
  { parameters }: Definition,
  given: ParameterValues,
  groups: readonly GroupDefinition[],
): ParameterValues {
  const values = withDefaults(parameters, given);
  return Object.fromEntries(
    Object.entries(parameters).map(([key, parameter]) => {
      const namesNoChosenGroup =
        parameter.type === 'group' && !groups.some(({ name }) => name === values[key]);
      return [
        key,
        isShown(key, parameters, values) && !namesNoChosenGroup ? values[key] : defaultOf(parameter),
      ];
    }),
  );
}
