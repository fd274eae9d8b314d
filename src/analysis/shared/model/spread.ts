/** Which samples share a variance, where not all do. */
import { formatNumber } from '../../../common/wording.ts';
import type { Clusters } from '../../stats/model/own-errors.ts';
import { nearlyEqualSizes } from '../../stats/two-groups.ts';
import { modelParametersOf } from './parameters.ts';
import type { Model } from './resolve.ts';
import { MANY_SYMBOLS } from './values.ts';

export interface VarianceClasses {
  kind: 'group' | 'combination' | 'level';
  names: string[];
  /** Per unit. Classes are numbered as they first appear. */
  classOf: Int32Array;
  sizes: number[];
}

type Classed = Pick<Model, 'question' | 'units' | 'groupOf' | 'crossed' | 'predictor'>;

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

export function varianceClassesOf({
  question,
  units,
  groupOf,
  crossed,
  predictor,
}: Classed): VarianceClasses {
  const groupName = (unit: number): string => units.groups.at(groupOf[unit])?.name ?? '';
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
  /** `crossed` is the level of an interaction's column. */
  kind: VarianceClasses['kind'] | 'crossed';
  sizes: number[];
}

/** Undefined where repeated subjects do not lie within one factor of an interaction. */
export function subjectClassesOf(model: Unsettled): SubjectClasses | undefined {
  const { subjects, subjectOf, groupOf, crossed } = model;
  if (subjects === 'independent') {
    const { kind, classOf, sizes } = varianceClassesOf(model);
    return { kind, sizes, classOf: [...classOf], samples: Array.from(classOf.keys(), (unit) => [unit]) };
  }
  if (crossed?.as !== 'category') return undefined;
  const samples = [...Map.groupBy(subjectOf.keys(), (unit) => subjectOf[unit]).values()];
  for (const [kind, levelOf] of [
    ['group', groupOf],
    ['crossed', crossed.values],
  ] as const) {
    if (!samples.every((own) => own.every((unit) => levelOf[unit] === levelOf[own[0]]))) continue;
    const classOf = samples.map(([unit]) => levelOf[unit]);
    return {
      kind,
      samples,
      classOf,
      sizes: Array.from(Map.groupBy(classOf, Number).values(), ({ length }) => length),
    };
  }
  return undefined;
}

/** Too few to measure the groups' variances together, or each in its own unit. */
export function areFewSymbols({ input: { dataset } }: Unsettled): boolean {
  return dataset.ofColumns === true || dataset.symbols.length < MANY_SYMBOLS;
}

/**
 * Pooling gives too small a p where a small class, or the doses that decide a slope, are the noisy ones. A test of
 * the variances cannot be waited for: in classes this small it misses most such cases.
 */
export function needsOwnErrors(model: Unsettled): boolean {
  const { kind, sizes = [] } = subjectClassesOf(model) ?? {};
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  if (!model.input.design || sizes.length < 2) return false;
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
  if (subjects !== 'independent') return 'equal';
  if (variances !== 'auto') return variances === 'own' ? 'by-group' : variances;
  const isWorthIt =
    kind === 'level'
      ? method === 'moderated'
      : (method === 'moderated' && input.dataset.scale !== 'counts') ||
        !nearlyEqualSizes(Math.min(...sizes), Math.max(...sizes));
  return isRecommended && isWorthIt ? 'auto' : 'equal';
}

/** Per unit, from the variance of each class. */
export function weightsOfUnits(model: Classed, variances: readonly number[]): Float64Array {
  return Float64Array.from(varianceClassesOf(model).classOf, (index) => 1 / variances[index]);
}
