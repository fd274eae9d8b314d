/** Which samples share a variance, where not all do. */
import { formatNumber } from '../../../common/wording.ts';
import type { Clusters } from '../../stats/model/own-errors.ts';
import { nearlyEqualSizes } from '../../stats/two-groups.ts';
import { modelParametersOf } from './parameters.ts';
import type { Model } from './resolve.ts';
import { MANY_SYMBOLS } from './values.ts';

export interface VarianceClasses {
  /** `crossed` is the level of an interaction's column. */
  kind: 'group' | 'crossed' | 'combination' | 'level';
  names: string[];
  /** Per unit. Classes are numbered as they first appear. */
  classOf: Int32Array;
  sizes: number[];
}

type Classed = Pick<
  Model,
  'question' | 'units' | 'groupOf' | 'crossed' | 'predictor' | 'subjects' | 'subjectOf'
>;

/** Doses or times, and not the ages of patients. */
const MOST_LEVELS = 12;

function classesBy(
  kind: VarianceClasses['kind'],
  keys: unknown[],
  nameOf: (unit: number) => string,
): VarianceClasses {
  const sets = [...Map.groupBy(keys.keys(), (unit) => keys[unit]).values()];
  const classOf = new Int32Array(keys.length);
  for (const [index, set] of sets.entries()) for (const unit of set) classOf[unit] = index;
  return {
    kind,
    classOf,
    names: sets.map(([unit]) => nameOf(unit)),
    sizes: sets.map(({ length }) => length),
  };
}

/** The factor that each repeated subject lies within, as mice do within a genotype. */
function betweenSubjects({
  subjects,
  subjectOf,
  groupOf,
  crossed,
}: Classed): 'group' | 'crossed' | undefined {
  const isConstant = (levelOf: ArrayLike<number>): boolean => {
    const levels = new Map(Array.from(subjectOf, (subject, unit) => [subject, levelOf[unit]]));
    return subjectOf.every((subject, unit) => levels.get(subject) === levelOf[unit]);
  };
  if (subjects === 'independent' || !crossed) return undefined;
  if (isConstant(groupOf)) return 'group';
  return crossed.as === 'category' && isConstant(crossed.values) ? 'crossed' : undefined;
}

export function varianceClassesOf(model: Classed): VarianceClasses {
  const { question, units, groupOf, crossed, predictor } = model;
  const groupName = (unit: number): string => units.groups.at(groupOf[unit])?.name ?? '';
  const between = betweenSubjects(model);
  if (between === 'group') return classesBy(between, [...groupOf], groupName);
  if (between && crossed)
    return classesBy(between, [...crossed.values], (unit) => crossed.levels[crossed.values[unit]]);
  if (crossed?.as === 'category') {
    const keys = Array.from(groupOf, (group, unit) => `${group} ${crossed.values[unit]}`);
    return classesBy(
      'combination',
      keys,
      (unit) => `${groupName(unit)} with ${crossed.levels[crossed.values[unit]]}`,
    );
  }
  if (predictor && question.kind === 'slope' && units.groups.length < 2) {
    const levels = classesBy(
      'level',
      [...predictor],
      (unit) => `${question.name} ${formatNumber(predictor[unit])}`,
    );
    if (levels.sizes.length <= MOST_LEVELS && levels.sizes.every((size) => size > 1)) return levels;
  }
  return classesBy('group', [...groupOf], groupName);
}

type Unsettled = Omit<Model, 'variances'>;

export interface SubjectClasses extends Clusters {
  /** `pattern` is the groups that a subject was measured in. */
  kind: VarianceClasses['kind'] | 'pattern';
  sizes: number[];
}

/** Undefined where repeated subjects are neither a random effect among groups, nor within one factor of an interaction. */
export function subjectClassesOf(model: Unsettled): SubjectClasses | undefined {
  const { subjects, subjectOf, crossed } = model;
  const { kind, classOf, sizes } = varianceClassesOf(model);
  if (subjects === 'independent')
    return { kind, sizes, classOf: [...classOf], samples: Array.from(classOf.keys(), (unit) => [unit]) };
  const samples = [...Map.groupBy(subjectOf.keys(), (unit) => subjectOf[unit]).values()];
  if (subjects === 'random' && model.question.kind === 'groups') {
    const patterns = samples.map((own) => own.map((unit) => model.groupOf[unit]).join());
    return { kind: 'pattern', samples, sizes, classOf: patterns.map((own) => patterns.indexOf(own)) };
  }
  if (crossed?.as !== 'category' || !betweenSubjects(model)) return undefined;
  const classes = samples.map(([unit]) => classOf[unit]);
  const counts = Array.from(Map.groupBy(classes, Number).values(), ({ length }) => length);
  return { kind, samples, classOf: classes, sizes: counts };
}

/** Too few to measure the groups' variances together, or each in its own unit. */
export function areFewSymbols({ input: { dataset } }: Unsettled): boolean {
  return dataset.ofColumns === true || dataset.symbols.length < MANY_SYMBOLS;
}

function isPartlyPaired({ subjects, question, units }: Unsettled): boolean {
  return subjects === 'random' && question.kind === 'groups' && units.groups.length === 2;
}

/** With fewer, a mixed model trusts the pairs too much where they agree by chance. */
const FEW_PAIRS = 20;

/** The groups are then fitted as if independent, and the errors by subject allow for the pairs. */
export function hasLoosePairs(model: Model): boolean {
  return model.variances === 'own' && isPartlyPaired(model);
}

/**
 * Pooling gives too small a p where a small class, or the doses that decide a slope, are the noisy ones. A test of
 * the variances cannot be waited for: in classes this small it misses most such cases.
 */
export function needsOwnErrors(model: Unsettled): boolean {
  const { kind, sizes = [] } = subjectClassesOf(model) ?? {};
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  if (!model.input.design || sizes.length < 2) return false;
  if (isPartlyPaired(model) && least >= 2 && model.groupOf.length - new Set(model.subjectOf).size < FEW_PAIRS)
    return true;
  return kind === 'level' ? least >= 3 : least >= 2 && !nearlyEqualSizes(least, most);
}

/** Between groups of equal size, unequal variances do little harm. */
export function variancesFor(model: Unsettled): Model['variances'] {
  const { input, method, subjects, isRecommended } = model;
  const { variances } = modelParametersOf(input);
  const { kind, sizes } = varianceClassesOf(model);
  if (method === 'plain' || sizes.length < 2) return 'equal';
  if (method === 'ordinary' && variances === 'own') return subjectClassesOf(model) ? 'own' : 'equal';
  if (method === 'ordinary' && variances === 'auto' && (areFewSymbols(model) || subjects !== 'independent'))
    return isRecommended && needsOwnErrors(model) ? 'own' : 'equal';
  // Differences within subjects have one variance, however unlike the conditions are.
  const isShared =
    subjects === 'blocked' ? !betweenSubjects(model) : subjects === 'random' && kind === 'level';
  if (isShared) return 'equal';
  if (variances !== 'auto') return variances === 'own' ? 'by-group' : variances;
  // The correction for sphericity allows for conditions that differ in spread, and both together lose power.
  const hasSphericity = subjects === 'random' && sizes.length > 2;
  const isWorthIt =
    kind === 'level'
      ? method === 'moderated'
      : (method === 'moderated' && input.dataset.scale !== 'counts' && !hasSphericity) ||
        !nearlyEqualSizes(Math.min(...sizes), Math.max(...sizes));
  return isRecommended && isWorthIt ? 'auto' : 'equal';
}

/** Per unit, from the variance of each class. */
export function weightsOfUnits(model: Classed, variances?: readonly number[]): Float64Array | undefined {
  return variances && Float64Array.from(varianceClassesOf(model).classOf, (index) => 1 / variances[index]);
}
