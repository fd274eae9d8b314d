/** Puts a question, subjects and further terms into one design, and measures what each costs the question. */
import { termsOf, type TermKind } from '../../../study/terms.ts';
import { levelsOf, type Attribute } from '../../../study/dataset.ts';
import { Contrasts } from '../../stats/model/contrasts.ts';
import { LinearModel, type Design } from '../../stats/model/linear-model.ts';
import type { Posed } from './question.ts';
import { unitMeans } from './units.ts';

export type Subjects = 'independent' | 'blocked' | 'random';

/** A column whose effect is taken out. */
export interface Term {
  name: string;
  origin: 'batch' | 'covariate' | 'chosen' | 'found';
  as: TermKind;
  /** How many different values the samples have. */
  levels: number;
  /** Whether they are numbers, and so could be either kind. */
  numeric: boolean;
  /** Per unit. One whose replicates lie in several batches has a share in each. */
  columns: Float64Array[];
  /** Of categories, where no unit lies in two. */
  levelOf?: Int32Array;
  /** Of a found column: the share of the variance that it explains. */
  explains?: number;
}

export interface Layout {
  posed: Posed;
  subjects: Subjects;
  /** Per unit, from 0. */
  subjectOf: Int32Array;
  terms: Term[];
}

/** In R's order: where missing values make a design redundant, it decides which levels are dropped. */
export function sortedLevels(values: readonly string[]): string[] {
  const levels = levelsOf(values).sort();
  return levels.some((level) => Number.isNaN(Number(level))) ? levels : levels.sort((a, b) => +a - +b);
}

export function termOf(
  column: Attribute,
  members: readonly number[][],
  origin: Term['origin'],
  kind?: TermKind,
): Term {
  const samples = members.flat();
  const levels = sortedLevels(samples.map((sample) => column.values[sample]));
  const terms = termsOf({ ...column, levels, reference: undefined }, samples, kind);
  const columns = terms.columns().map((values) => unitMeans(members, values));
  const isWhole = terms.as === 'category' && columns.every((shares) => shares.every(Number.isInteger));
  return {
    name: column.name,
    origin,
    as: terms.as,
    levels: levels.length,
    numeric: levels.every((level) => Number.isFinite(Number(level))),
    columns,
    levelOf: isWhole ? Int32Array.from(unitMeans(members, terms.values)) : undefined,
  };
}

/** Blocks cost nothing, so where the subjects leave them free, the batch with the most levels takes them. */
export function designFor({ posed, subjects, subjectOf, terms }: Layout): Design {
  const absorbed = terms
    .filter(({ origin, levelOf }) => subjects === 'independent' && origin === 'batch' && levelOf)
    .sort((first, second) => second.levels - first.levels)
    .at(0);
  return {
    blockOf: subjects === 'independent' ? (absorbed?.levelOf ?? new Int32Array(subjectOf.length)) : subjectOf,
    columns: [...posed.columns, ...terms.flatMap((term) => (term === absorbed ? [] : term.columns))],
    random: subjects === 'random',
  };
}

export interface Assessment {
  df: number;
  /** Of each tested contrast, in units of the residual variance; infinite where it cannot be estimated. */
  variances: number[];
}

export function assess(layout: Layout): Assessment {
  const model = new LinearModel(designFor(layout));
  const { estimable, unscaledVariances } = new Contrasts(model, layout.posed.tested);
  return {
    df: model.df,
    variances: Array.from(unscaledVariances, (variance, index) => (estimable[index] ? variance : Infinity)),
  };
}

/** The share of its information that the worst-off contrast keeps: 1 if nothing is lost, 0 if it is confounded. */
export function efficiency(before: Assessment, after: Assessment): number {
  const shares = before.variances.flatMap((variance, index) =>
    variance < Infinity ? variance / after.variances[index] : [],
  );
  // Rounding must not decide a design that lies exactly on a limit.
  return Number(Math.min(1, ...shares).toFixed(9));
}

/** A column that leaves the question this share of its information is balanced. */
export const BALANCED = 0.9;
