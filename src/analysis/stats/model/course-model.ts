/** The mixed model of a time course: a mean for each group at each time, and the ways in which subjects stray from it. */
import { mean, standardDeviation } from '../descriptives.ts';
import { addScaled, dot, zeros } from '../small-matrices.ts';
import { inferenceOf, type Inference } from './kenward-roger.ts';
import { fitMixedModel, type RandomPart, type Subject } from './mixed-model.ts';

/** A subject has at most one in a group at a time. */
export interface Reading {
  subject: number;
  group: number;
  time: number;
  value: number;
  /** Batches and covariates. */
  terms: number[];
}

/** From the most general. Each gives way to the next where the values cannot tell its parts apart. */
const VARIATIONS = ['unstructured', 'drifting', 'slopes', 'intercepts', 'independent'] as const;
export type Variation = (typeof VARIATIONS)[number];

export interface CourseFit {
  variation: Variation;
  /** Some subjects are in several groups, and keep an intercept and a slope across them. */
  isCrossed: boolean;
  /** Each group has a covariance of its own. */
  isByGroup: boolean;
  deviance: number;
  inference: Inference;
  /** A fitted mean is this plus its contrast. */
  origin: number;
  /** By group, then by knot: the contrast that gives the mean. Undefined where the group has no values there. */
  means: (number[] | undefined)[][];
}

interface Place {
  /** From 0 at the first time to 1 at the last. */
  along: number;
  group: number;
}

type Part = RandomPart<Place>;

/** With more times, or fewer subjects for each, a free covariance costs more than it is worth. */
const MOST_FREE_TIMES = 8;
const SUBJECTS_PER_FREE_TIME = 5;
/** Up to here a free covariance has no more parameters than the drifting one. */
const FEW_TIMES = 3;

const INTERCEPT: Part = { size: 1, links: () => 1 };
const LINE: Part = {
  size: 2,
  links: (first, second, a, b) => (a ? first.along - 0.5 : 1) * (b ? second.along - 0.5 : 1),
};
const RANDOM_WALK: Part = { size: 1, links: (first, second) => Math.min(first.along, second.along) };

const noise = (weight: (along: number) => number): Part => ({
  size: 1,
  links: (first, second) => (first.along === second.along ? weight(first.along) : 0),
});
const EVEN_NOISE = noise(() => 1);
/** Bernstein's polynomials, which add up to 1. */
const CHANGING_NOISE = [noise((u) => (1 - u) ** 2), noise((u) => 2 * u * (1 - u)), noise((u) => u * u)];

const withinGroup = ({ size, links }: Part): Part => ({
  size,
  links: (first, second, a, b) => (first.group === second.group ? links(first, second, a, b) : 0),
});

const onlyIn = (group: number, { size, links }: Part): Part => ({
  size,
  links: (first, second, a, b) => (first.group === group ? links(first, second, a, b) : 0),
});

function partsOf(variation: Variation, alongs: number[], isCrossed: boolean): Part[] {
  const free: Part = {
    size: alongs.length,
    links: (first, second, a, b) => Number(first.along === alongs[a] && second.along === alongs[b]),
  };
  const own = {
    unstructured: [free],
    drifting: [LINE, RANDOM_WALK, ...CHANGING_NOISE],
    slopes: [LINE, EVEN_NOISE],
    intercepts: [INTERCEPT, EVEN_NOISE],
    independent: [EVEN_NOISE],
  }[variation].map(withinGroup);
  if (!isCrossed || variation === 'independent') return own;
  return [...own, variation === 'intercepts' || alongs.length === 1 ? INTERCEPT : LINE];
}

/** A time between two knots is shared between them, so the means are joined by straight lines. */
function sharesAt(time: number, knots: readonly number[]): number[] {
  const shares = zeros(knots.length);
  const after = knots.findIndex((knot) => knot >= time);
  shares[after] = knots[after] === time ? 1 : (time - knots[after - 1]) / (knots[after] - knots[after - 1]);
  if (shares[after] < 1) shares[after - 1] = 1 - shares[after];
  return shares;
}

function suitsFreeCovariance(readings: readonly Reading[], groups: number): boolean {
  const sizes = Array.from(Map.groupBy(readings, ({ time }) => time).values(), ({ length }) => length);
  const least = sizes.length <= FEW_TIMES ? sizes.length : SUBJECTS_PER_FREE_TIME * sizes.length;
  return sizes.length <= MOST_FREE_TIMES && Math.min(...sizes) >= least + groups;
}

/** The knots at which every value is the same, as at a baseline that the rest are a percentage of. */
function fixedKnots(readings: readonly Reading[], knots: readonly number[]): Map<number, number> {
  const fixed = new Map<number, number>();
  for (const [time, own] of Map.groupBy(readings, (reading) => reading.time))
    if (knots.includes(time) && own.length > 2 && own.every(({ value }) => value === own[0].value))
      fixed.set(time, own[0].value);
  return new Map([...fixed].sort(([one], [other]) => one - other));
}

/**
 * `knots` ascend, and span the times. Choosing among covariances by their fit gave up to 9% false positives with 5
 * subjects a group, so `auto` takes the most general one that the study can bear; what it lacks is estimated as 0.
 */
export function fitCourses(
  all: readonly Reading[],
  groups: number,
  knots: readonly number[],
  wanted: Variation | 'auto',
  isByGroup = false,
): CourseFit | undefined {
  const fixed = fixedKnots(all, knots);
  const readings = all.filter(({ time }) => !fixed.has(time)).sort((a, b) => a.time - b.time);
  if (readings.length === 0) return undefined;
  const values = readings.map(({ value }) => value);
  const [origin = mean(values)] = fixed.values();
  const times = [...new Set(readings.map(({ time }) => time))];
  const along = (time: number): number => (time - times[0]) / (times[times.length - 1] - times[0] || 1);

  const cellsOf = ({ group, time }: Reading): number[] =>
    sharesAt(time, knots).flatMap((share, knot) => (share > 0 ? group * knots.length + knot : []));
  const cells = [...new Set(readings.flatMap(cellsOf))]
    .filter((cell) => !fixed.has(knots[cell % knots.length]))
    .sort((a, b) => a - b);
  const centres = readings[0].terms.map((_, term) => mean(readings.map(({ terms }) => terms[term])));
  const rowOf = ({ group, time, terms }: Pick<Reading, 'group' | 'time' | 'terms'>): number[] => {
    const shares = sharesAt(time, knots);
    const own = cells.map((cell) => shares[cell - group * knots.length] ?? 0);
    return [...own, ...terms.map((term, at) => term - centres[at])];
  };
  const subjects = Array.from(
    Map.groupBy(readings, ({ subject }) => subject).values(),
    (own): Subject<Place> => ({
      values: own.map(({ value }) => value - origin),
      design: own.map(rowOf),
      places: own.map(({ time, group }) => ({ along: along(time), group })),
    }),
  );
  const isCrossed = subjects.some(({ places }) => places.some(({ group }) => group !== places[0].group));
  const means = zeros(groups).map((_, group) =>
    knots.map((time, knot) =>
      cells.includes(group * knots.length + knot) || fixed.get(time) === origin
        ? rowOf({ group, time, terms: centres })
        : undefined,
    ),
  );

  const rough = fitMixedModel(subjects, [withinGroup(EVEN_NOISE)], standardDeviation(values) ** 2);
  if (!rough) return undefined;
  if (isByGroup && isCrossed) return undefined;
  const ofGroups = Map.groupBy(readings, ({ group }) => group);
  const isFree = isByGroup
    ? [...ofGroups.values()].every((own) => suitsFreeCovariance(own, 1))
    : suitsFreeCovariance(readings, groups);
  const first = wanted !== 'auto' ? wanted : isFree ? 'unstructured' : 'drifting';
  const isRepeated = subjects.length < readings.length;
  for (const variation of VARIATIONS.slice(VARIATIONS.indexOf(first))) {
    // To take a subject's values as independent is no way out of a fit that failed.
    if (isRepeated ? variation === 'independent' && wanted !== variation : variation !== 'independent')
      continue;
    const shared = partsOf(variation, times.map(along), isCrossed);
    const parts = isByGroup
      ? [...ofGroups.keys()].flatMap((group) => shared.map((part) => onlyIn(group, part)))
      : shared;
    const fit = fitMixedModel(subjects, parts, rough.weights[0]);
    const inference = fit && inferenceOf(fit);
    if (inference)
      return { variation, isCrossed, isByGroup, deviance: fit.deviance, inference, origin, means };
  }
  return undefined;
}

export function combined(contrasts: readonly number[][], weights: readonly number[]): number[] {
  const sum = zeros(contrasts[0].length);
  contrasts.forEach((contrast, at) => addScaled(sum, contrast, weights[at]));
  return sum;
}

/** An orthonormal basis of what they span. */
function independent(contrasts: readonly number[][]): number[][] {
  const basis: number[][] = [];
  for (const contrast of contrasts) {
    const left = contrast.slice();
    for (const unit of basis) addScaled(left, unit, -dot(unit, left));
    const length = Math.sqrt(dot(left, left));
    if (length > 1e-8) basis.push(left.map((value) => value / length));
  }
  return basis;
}

const steps = (means: readonly number[][]): number[][] =>
  means.slice(1).map((next, at) => combined([next, means[at]], [1, -1]));

const average = (means: readonly number[][]): number[] =>
  combined(
    means,
    means.map(() => 1 / means.length),
  );

/** A main effect is averaged with equal weights over the other factor, at the times that every group has. */
export function effectsOf({ means }: CourseFit): Record<'group' | 'time' | 'interaction', number[][]> {
  const shared = [...means[0].keys()].filter((knot) => means.every((own) => own[knot]));
  const whole = means.map((own) => shared.map((knot) => own[knot] ?? []));
  const gaps = means.flatMap((first, a) =>
    means
      .slice(a + 1)
      .map((second) =>
        first.flatMap((own, at) => (own && second[at] ? [combined([second[at], own], [1, -1])] : [])),
      ),
  );
  return {
    group: shared.length > 0 ? independent(steps(whole.map(average))) : [],
    time: independent(steps(shared.map((_, at) => average(whole.map((own) => own[at]))))),
    interaction: independent(gaps.flatMap(steps)),
  };
}
