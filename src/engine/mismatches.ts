import { namesIn } from '../analysis/base/variable-names.ts';
import { ANALYSES } from '../analysis/analyses/index.ts';
import type { Study } from '../study/dataset.ts';
import { geneFinder } from '../analysis/base/genes/gene-names.ts';
import type { Library } from '../analysis/base/genes/pack.ts';
import { constraintsOf, type GroupDefinition } from '../study/groups/group.ts';
import { describeAbsent, findPicked } from '../study/groups/picked.ts';
import { indexOfName } from '../study/lookup.ts';
import { searchSymbols } from '../common/search.ts';
import { listOf } from '../common/wording.ts';
import type { Configuration } from '../workspace/document.ts';
import { groupStatus } from './group-status.ts';

function problemsOf(group: GroupDefinition, study: Study): string[] {
  const { members, problem } = groupStatus(group, study, []);
  if (problem) return [problem];
  const { attributes } = study.samples;
  const absent = constraintsOf(group).flatMap((constraint) => {
    if (constraint.kind === 'picked') {
      const lacking = findPicked(constraint, study.samples).absent;
      return lacking.length > 0 ? [describeAbsent(constraint, lacking)] : [];
    }
    if (constraint.kind !== 'category') return [];
    const { name, values } =
      attributes[
        indexOfName(
          attributes.map((attribute) => attribute.name),
          constraint.attribute,
        )
      ];
    return constraint.levels
      .filter((level) => !values.includes(level))
      .map((level) => `No sample has “${level}” in ${name}.`);
  });
  return absent.length === 0 && members.length === 0 ? ['No sample meets its constraints.'] : absent;
}

export function groupMismatches(groups: readonly GroupDefinition[], study: Study): string[] {
  return groups.flatMap((group) => problemsOf(group, study).map((text) => `Group “${group.name}”: ${text}`));
}

function optionMismatches(
  options: Configuration['options'],
  has: Record<'attribute' | 'symbol', (name: string) => boolean>,
): string[] {
  return ANALYSES.flatMap(({ definition }) =>
    Object.entries(definition.parameters).flatMap(([key, { type, label }]) => {
      const value = options[definition.id]?.[key];
      if ((type !== 'attribute' && type !== 'symbol') || typeof value !== 'string' || value === '') return [];
      return namesIn(value)
        .filter((name) => !has[type](name))
        .map((name) => `${definition.name}, ${label}: “${name}” is not in this data.`);
    }),
  );
}

/** What a profile, or a project whose files have changed, names that this data does not have. */
export function mismatchesOf(configuration: Configuration, study: Study, library: Library): string[] {
  const symbols = study.datasets.flatMap((dataset) => dataset.symbols);
  const columns = study.samples.attributes.map(({ name }) => name);
  const finders = study.datasets.map((dataset) => geneFinder(dataset, library));
  const isGene = (term: string): boolean => finders.some((find) => find(term).length > 0);
  const searches = [
    { place: 'Search', query: configuration.search },
    ...configuration.lists.map((list) => ({ place: `List “${list.name}”`, query: list.symbols.join('\n') })),
  ];
  return [
    ...groupMismatches(configuration.groups, study),
    ...searches.flatMap(({ place, query }) => {
      const notFound = searchSymbols(symbols, query).notFound.filter((term) => !isGene(term));
      return notFound.length > 0 ? [`${place}: not found: ${listOf(notFound, 20)}.`] : [];
    }),
    ...optionMismatches(configuration.options, {
      attribute: (name) => indexOfName(columns, name) >= 0,
      symbol: (name) => indexOfName(symbols, name) >= 0 || isGene(name),
    }),
  ];
}
