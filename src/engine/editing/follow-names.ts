/** Groups, options and steps name columns and levels. Here they follow new names, and a new order of levels. */
import { isDeepStrictEqual } from 'node:util';
import { ANALYSES } from '../../analysis/analyses/index.ts';
import type { Parameters, ParameterValues } from '../../analysis/base/parameters.ts';
import type { AnalysisRequest } from '../../analysis/base/request.ts';
import { STEP_PARAMETERS } from '../../analysis/base/steps.ts';
import { refuse } from '../../common/errors.ts';
import { levelsOf, type Attribute, type Study } from '../../study/dataset.ts';
import { NO_EDITS, type Edits } from '../../study/edits.ts';
import { unusedName } from '../../study/groups/add.ts';
import { currentGroup } from '../../study/groups/current.ts';
import type { Constraint, GroupDefinition } from '../../study/groups/group.ts';
import { referenceFirst } from '../../study/levels.ts';
import { placesIn } from '../../study/remembered.ts';
import { columnRenaming } from '../../study/renaming.ts';
import type { Project } from '../../workspace/document.ts';
import type { Session } from '../session.ts';

export interface Renaming {
  /** Of the columns that have a new name. */
  columns: Map<string, string>;
  /** Whether the symbols are columns too. */
  isSheet: boolean;
  /** What the samples of a level are called now: several names, once a merge is taken back. The column has its old name. */
  levels(column: string, level: string): string[];
}

interface Version {
  edits: Edits;
  study: Study;
}

function columnIn({ samples }: Study, name: string): Attribute | undefined {
  return samples.attributes.find((column) => column.name === name);
}

/** Levels are followed through their samples, which finds them in derived columns too. */
export function renamingBetween(then: Version, now: Version): Renaming {
  const nameOf = columnRenaming(then.edits, now.edits);
  const pairs = then.study.samples.attributes.map(({ name }) => [name, nameOf(name)] as const);
  return {
    columns: new Map(pairs.filter(([old, name]) => old !== name)),
    isSheet: now.study.datasets[0].ofColumns === true,
    levels(name, level) {
      const [old, column] = [columnIn(then.study, name), columnIn(now.study, nameOf(name))];
      if (!old || !column || old.values === column.values) return [level];
      const places = placesIn(now.study.samples.ids);
      const found = levelsOf(
        then.study.samples.ids.flatMap((id, sample) =>
          old.values[sample] === level ? (column.values[places.get(id) ?? -1] ?? '') : [],
        ),
      );
      return found.length > 0 ? found : [level];
    },
  };
}

/** In a list of names with commas or line breaks between them. */
function withTerms(query: string, names: ReadonlyMap<string, string>): string {
  if (names.size === 0) return query;
  const any = Array.from(names.keys(), (name) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
  return query.replace(
    new RegExp(`(?<=(?:^|[,\\n]) *)(?:${any})(?= *(?:[,\\r\\n]|$))`, 'g'),
    (name) => names.get(name) ?? name,
  );
}

function followParameters(
  values: ParameterValues,
  parameters: Parameters,
  { columns, isSheet, levels }: Renaming,
  groupNames: ReadonlyMap<string, string> = new Map(),
): ParameterValues {
  const texts = Object.entries(values).flatMap(([key, value]) =>
    typeof value === 'string' && value !== '' ? { key, value, type: parameters[key]?.type } : [],
  );
  const named = texts
    .filter(({ type }) => type === 'attribute' || type === 'variables')
    .flatMap(({ value }) => value.split('\n'));
  const changed = texts.map(({ key, value, type }): [string, string] => {
    if (type === 'attribute' || (isSheet && type === 'symbol'))
      return [key, value.replace(/.+/g, (name) => columns.get(name) ?? name)];
    if (type === 'variables' || (isSheet && type === 'symbols')) return [key, withTerms(value, columns)];
    if (type === 'group') return [key, groupNames.get(value) ?? value];
    // Such as the baseline visit, or answers between semicolons: levels of a column that another option names.
    const renamed = (level: string): string =>
      named.map((column) => levels(column, level)).find((names) => !names.includes(level))?.[0] ?? level;
    return [key, type === 'text' ? value.replace(/[^;\s]([^;]*[^;\s])?/g, renamed) : value];
  });
  return { ...values, ...Object.fromEntries(changed) };
}

function parametersOf(analysis: string): Parameters {
  return ANALYSES.find(({ definition }) => definition.id === analysis)?.definition.parameters ?? {};
}

/** The one level that a group is, where it was made from a column. */
export function levelOf({ allOf, anyOf }: GroupDefinition): { column: string; level: string } | undefined {
  const [only, ...others] = [...allOf, ...anyOf];
  return only?.kind === 'category' && only.levels.length === 1 && others.length === 0
    ? { column: only.attribute, level: only.levels[0] }
    : undefined;
}

function followGroup(group: GroupDefinition, { columns, isSheet, levels }: Renaming): GroupDefinition {
  const nameOf = (name: string): string => columns.get(name) ?? name;
  const follow = (constraint: Constraint): Constraint => {
    if (constraint.kind === 'picked') return constraint;
    if (constraint.kind === 'symbol')
      return isSheet ? { ...constraint, symbol: nameOf(constraint.symbol) } : constraint;
    const attribute = nameOf(constraint.attribute);
    return constraint.kind === 'category'
      ? {
          ...constraint,
          attribute,
          levels: levelsOf(constraint.levels.flatMap((level) => levels(constraint.attribute, level))),
        }
      : { ...constraint, attribute };
  };
  const followed = { ...group, allOf: group.allOf.map(follow), anyOf: group.anyOf.map(follow) };
  const [then, now] = [levelOf(group), levelOf(followed)];
  // A name that the user chose stays. One that was made from the column, as "Dose 5" or "Age > 60", follows it.
  if (then && now && group.name === then.level) return { ...followed, name: now.level };
  if (then && now && group.name === `${then.column} ${then.level}`)
    return { ...followed, name: then.level === now.level ? `${now.column} ${now.level}` : now.level };
  const [first] = group.allOf;
  return first?.kind === 'range' && group.name.startsWith(`${first.attribute} `)
    ? { ...followed, name: nameOf(first.attribute) + group.name.slice(first.attribute.length) }
    : followed;
}

/** The groups of levels that were merged become one. */
function followGroups(groups: readonly GroupDefinition[], renaming: Renaming): GroupDefinition[] {
  const keyOf = (group: GroupDefinition): string | undefined => JSON.stringify(levelOf(group));
  const firsts = new Map<string | undefined, string | undefined>();
  const kept: GroupDefinition[] = [];
  for (const group of groups) {
    const followed = followGroup(group, renaming);
    const key = keyOf(followed);
    if (!firsts.has(key)) firsts.set(key, keyOf(group));
    if (key === undefined || firsts.get(key) === keyOf(group))
      kept.push({ ...followed, name: unusedName(followed.name, kept) });
  }
  return kept;
}

function newNamesOf(then: readonly GroupDefinition[], now: readonly GroupDefinition[]): Map<string, string> {
  return new Map(then.map((group) => [group.name, currentGroup(group, now)?.name ?? group.name]));
}

/** For a result whose data is gone: only running it again reads its options. */
export function followRequest(request: AnalysisRequest, renaming: Renaming): AnalysisRequest {
  const groupNames = newNamesOf(request.groups, followGroups(request.groups, renaming));
  const parameters = followParameters(
    request.parameters,
    parametersOf(request.analysis),
    renaming,
    groupNames,
  );
  return { ...request, parameters };
}

function mapValues<Value>(
  record: Record<string, Value>,
  change: (value: Value, key: string) => Value,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));
}

export function followProject(
  { configuration, preparations }: Project,
  renaming: Renaming,
): Pick<Project, 'configuration' | 'preparations'> {
  const groups = followGroups(configuration.groups, renaming);
  const groupNames = newNamesOf(configuration.groups, groups);
  const symbols = renaming.isSheet ? renaming.columns : new Map<string, string>();
  return {
    preparations: mapValues(preparations, (steps) => followParameters(steps, STEP_PARAMETERS, renaming)),
    configuration: {
      ...configuration,
      groups,
      displayedGroups:
        configuration.displayedGroups?.filter((id) => groups.some((group) => group.id === id)) ?? null,
      search: withTerms(configuration.search, symbols),
      lists: configuration.lists.map((list) => ({
        ...list,
        symbols: list.symbols.map((name) => symbols.get(name) ?? name),
      })),
      options: mapValues(configuration.options, (values, id) =>
        followParameters(values, parametersOf(id), renaming, groupNames),
      ),
    },
  };
}

/** The groups that are levels of the column take its order, in the places that they had among the others. */
export function inLevelOrder<Lists extends Pick<Project['configuration'], 'groups' | 'displayedGroups'>>(
  configuration: Lists,
  column: Attribute,
): Lists {
  const order = referenceFirst(column);
  const ranks = new Map(
    configuration.groups.flatMap((group) => {
      const { column: name, level = '' } = levelOf(group) ?? {};
      return name === column.name && order.includes(level) ? [[group.id, order.indexOf(level)] as const] : [];
    }),
  );
  const sorted = <Item>(items: readonly Item[], idOf: (item: Item) => string): Item[] => {
    const rankOf = (item: Item): number => ranks.get(idOf(item)) ?? -1;
    const own = items.filter((item) => rankOf(item) >= 0).sort((a, b) => rankOf(b) - rankOf(a));
    return items.map((item) => (rankOf(item) < 0 ? item : (own.pop() ?? item)));
  };
  const { groups, displayedGroups } = configuration;
  return {
    ...configuration,
    groups: sorted(groups, ({ id }) => id),
    displayedGroups: displayedGroups && sorted(displayedGroups, String),
  };
}

function byTheirLevels(groups: GroupDefinition[], { samples }: Study): GroupDefinition[] {
  const names = new Set(groups.map((group) => levelOf(group)?.column));
  return samples.attributes
    .filter(({ name }) => names.has(name))
    .reduce((lists, column) => inLevelOrder(lists, column), { groups, displayedGroups: null }).groups;
}

function renamingSince({ edits = NO_EDITS, exclusions }: AnalysisRequest, session: Session): Renaming {
  const then = { edits, study: session.studyWith(edits, exclusions) };
  return renamingBetween(then, { edits: session.project.edits, study: session.study });
}

/** A form starts from an earlier result's options. Those that the user left alone follow new names. */
export function revisedParameters(
  asked: ParameterValues,
  earlierId: string | undefined,
  session: Session,
): ParameterValues {
  if (earlierId === undefined || !session.hasResult(earlierId)) return asked;
  const { request, projectId } = session.record(earlierId);
  if (projectId !== session.project.id) return asked;
  const { parameters, analysis, groups } = request;
  const groupNames = newNamesOf(groups, session.project.configuration.groups);
  const followed = followParameters(
    parameters,
    parametersOf(analysis),
    renamingSince(request, session),
    groupNames,
  );
  return mapValues(asked, (value, key) => (value === parameters[key] ? followed[key] : value));
}

/** An earlier request's groups and options, by the names that columns, levels and groups have now. */
export function presentChoices(
  request: AnalysisRequest,
  session: Session,
): Pick<AnalysisRequest, 'groups' | 'within' | 'parameters'> {
  const { project } = session;
  const { parameters, analysis, within } = request;
  const renaming = renamingSince(request, session);
  const present = (group: GroupDefinition): GroupDefinition => {
    const merged = levelOf(followGroup(group, renaming));
    return (
      currentGroup(group, project.configuration.groups) ??
      project.configuration.groups.find((other) => merged && isDeepStrictEqual(levelOf(other), merged)) ??
      refuse(`The group “${group.name}” was removed. Make it again, or choose other groups.`)
    );
  };
  const groupNames = new Map(request.groups.map((group) => [group.name, present(group).name]));
  const earlier = session.studyWith(request.edits ?? NO_EDITS, request.exclusions);
  const groups = [...new Set(request.groups.map(present))];
  const orderThen = [...new Set(byTheirLevels(request.groups, earlier).map(present))];
  const orderNow = byTheirLevels(groups, session.study);
  return {
    // The user's own order of the groups stands until that of the levels is changed.
    groups: orderNow.every((group, place) => group === orderThen[place]) ? groups : orderNow,
    ...(within && { within: present(within) }),
    parameters: followParameters(parameters, parametersOf(analysis), renaming, groupNames),
  };
}
