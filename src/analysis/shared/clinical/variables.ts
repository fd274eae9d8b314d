import type { Input } from '../../base/analysis.ts';
import type { Compute } from '../../../common/compute.ts';
import { levelsOf, rowOf } from '../../../study/dataset.ts';
import { type AttributeType } from '../../../study/meaning.ts';
import { refuse } from '../../../common/errors.ts';
import { symbolReader, type SymbolReader } from '../explore/one-symbol.ts';
import type { Group } from '../../../study/groups/group.ts';
import { symbolRow } from '../../../study/lookup.ts';
import { groupsOrAll } from '../plot-symbol.ts';
import { listOf } from '../../../common/wording.ts';
import { usualEvent } from './events.ts';
import { namesIn } from '../../base/variable-names.ts';

export type Cohort = Omit<Input, 'parameters'>;

export interface Described {
  name: string;
  label: string;
  type: AttributeType | 'symbol';
  /** None for numbers. */
  levels: string[];
  /** How many of the levels, from the first, lie on an ordered scale. */
  ranked: number;
  /** The value that conventionally means "it happened", if one does. */
  usualEvent?: string;
}

/** A metadata column or a symbol. */
export interface Variable extends Described {
  /** Per sample in play: the number, or the index of the level. NaN is missing. */
  values: Float64Array;
}

const naturally = new Intl.Collator('en', { numeric: true }).compare;

export function isNumeric({ type }: Described): boolean {
  return type === 'numeric' || type === 'symbol';
}

/** A column takes precedence over a symbol of the same name. */
export function describeVariable({ samples, dataset }: Cohort, name: string): Described {
  const attribute = samples.attributes.find((candidate) => candidate.name === name);
  if (!attribute) {
    const seen = distinct(rowOf(dataset.matrix, symbolRow(dataset, name))).map(String);
    return { name, label: name, type: 'symbol', levels: [], ranked: 0, usualEvent: usualEvent(seen) };
  }
  const { type, label = name, levels: stated = [] } = attribute;
  const seen = levelsOf(attribute.values);
  if (type === 'numeric')
    return {
      name,
      label,
      type,
      levels: [],
      ranked: 0,
      usualEvent: usualEvent(distinct(seen.map(Number)).map(String)),
    };
  const levels = [...new Set([...stated, ...seen.toSorted(naturally)])];
  const ranked = type === 'ordered' ? stated.length || levels.length : 0;
  return { name, label, type, levels, ranked, usualEvent: usualEvent(seen) };
}

/** Ascending, without missing values. */
export function distinct(values: Iterable<number>): number[] {
  return [...new Set(values)].filter((value) => !Number.isNaN(value)).sort((a, b) => a - b);
}

/** Reads variables for one run, and remembers whether counts had to be scaled for them. */
export class VariableReader {
  private readonly cohort: Cohort;
  private readonly compute: Compute;
  symbols: SymbolReader | undefined;
  /** The numeric columns that were read while preparation steps, which they do not pass through, were on. */
  private readonly unprepared = new Set<string>();

  constructor(cohort: Cohort, compute: Compute) {
    this.cohort = cohort;
    this.compute = compute;
  }

  describeUnprepared(): string {
    if (this.unprepared.size === 0) return '';
    return `Preparation applies to symbols, not to columns: ${listOf([...this.unprepared], Infinity)} went in as read.`;
  }

  async one(name: string): Promise<Variable> {
    const { cohort } = this;
    const described = describeVariable(cohort, name);
    const attribute = cohort.samples.attributes.find((candidate) => candidate.name === name);
    if (!attribute) {
      this.symbols ??= await symbolReader(cohort, this.compute);
      const reason = this.symbols.filterReason(symbolRow(cohort.dataset, name));
      if (reason) refuse(`“${name}” cannot be analysed (${reason}). Choose another symbol.`);
      return { ...described, values: this.symbols.read(name) };
    }
    if (cohort.prepared && attribute.type === 'numeric') this.unprepared.add(name);
    const indexes = new Map(described.levels.map((level, index) => [level, index]));
    const valueOf = (text: string): number => (text === '' ? NaN : (indexes.get(text) ?? Number(text)));
    return {
      ...described,
      values: Float64Array.from(cohort.columns, (column) => valueOf(attribute.values[column])),
    };
  }

  async all(chosen: string): Promise<Variable[]> {
    const variables: Variable[] = [];
    for (const name of namesIn(chosen)) variables.push(await this.one(name));
    return variables;
  }
}

/** Numbers as they are, and the ranks 1, 2, … of an ordered variable. */
export function scoresOf(variable: Variable): Float64Array {
  if (isNumeric(variable)) return variable.values;
  if (variable.ranked > 0) return variable.values.map((level) => (level < variable.ranked ? level + 1 : NaN));
  return refuse(
    `“${variable.name}” holds words or dates, such as “${variable.levels[0] ?? ''}”, where numbers are needed. Choose another column, or set its type and order in the import.`,
  );
}

/** What `scoresOf` made of the ordered ones, or ''. Of the grades 0, 1 and 2, a score of 2 is grade 1. */
export function describeRanks(variables: readonly Variable[]): string {
  const scales = Map.groupBy(
    variables.filter(({ ranked }) => ranked > 0),
    ({ levels, ranked }) => {
      const ranks = levels.slice(0, ranked).map((level, at) => `${at + 1} for “${level}”`);
      return `${listOf(ranks, Infinity)}${levels.length > ranked ? '; other answers count as missing' : ''}`;
    },
  );
  return Array.from(scales, ([scale, own]) => {
    const labels = own.map(({ label }) => label);
    return `${listOf(labels, Infinity)} ${own.length > 1 ? 'were' : 'was'} scored by rank: ${scale}.`;
  }).join(' ');
}

/** Each distinct number becomes a level. */
export function asCategories(variable: Variable): Variable {
  if (!isNumeric(variable)) return variable;
  const seen = distinct(variable.values);
  const indexes = new Map(seen.map((value, index) => [value, index]));
  return {
    ...variable,
    type: 'category',
    levels: seen.map(String),
    values: variable.values.map((value) => indexes.get(value) ?? NaN),
  };
}

/** The chosen groups as one variable; with none, every sample is in one level. */
export function groupVariable({ groups, columns }: Cohort): Variable {
  const indexes = new Map(
    groups.flatMap(({ members }, group) => members.map((sample) => [sample, group] as const)),
  );
  return {
    name: 'Group',
    label: 'Group',
    type: 'category',
    levels: groups.length > 0 ? groups.map(({ name }) => name) : ['All samples'],
    ranked: 0,
    values: Float64Array.from(columns, (sample) => indexes.get(sample) ?? 0),
  };
}

/** The places among the samples in play at which every list has a value. */
export function completeCases(lists: readonly Float64Array[]): number[] {
  return [...lists[0].keys()].filter((place) => lists.every((values) => !Number.isNaN(values[place])));
}

export function pick(values: Float64Array, places: readonly number[]): Float64Array {
  return Float64Array.from(places, (place) => values[place]);
}

/** Each chosen group, or everyone, as places among the samples in play. The groups may overlap. */
export function audiencesOf(cohort: Cohort): (Group & { places: number[] })[] {
  const places = new Map(cohort.columns.map((sample, place) => [sample, place]));
  return groupsOrAll(cohort).map((group) => ({
    ...group,
    places: group.members.flatMap((sample) => places.get(sample) ?? []),
  }));
}
