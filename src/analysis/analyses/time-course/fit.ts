/** The scale that a course is compared on, and its fit there. */
import { refuse } from '../../../common/errors.ts';
import { quoted } from '../../../common/wording.ts';
import { mean } from '../../stats/descriptives.ts';
import { fitCourses, type CourseFit, type Reading } from '../../stats/model/course-model.ts';
import { nearlyEqualSizes } from '../../stats/two-groups.ts';
import type { TimeCourseInput } from './definition.ts';
import type { Course } from './readings.ts';

export interface Fitted extends CourseFit {
  logged: boolean;
  /** Added before taking logarithms, where some values are 0: the smallest that is not. */
  offset: number;
}

/** Differences are what a reader expects, so logarithms must lower the deviance by this much. */
const CLEARLY_BETTER = 4;

function offsetOf(readings: readonly Reading[]): number {
  const positive = readings.filter(({ value }) => value > 0);
  return positive.length < readings.length
    ? positive.reduce((least, { value }) => Math.min(least, value), Infinity)
    : 0;
}

function logarithms(readings: readonly Reading[], offset: number, times = 1): Reading[] {
  return readings.map((reading) => ({ ...reading, value: times * Math.log(reading.value + offset) }));
}

/** Box and Cox's (1964) comparison. Multiplied by the geometric mean, logarithms have a likelihood in the values' own unit. */
function suitsRatios({ readings, groups, knots }: Course): boolean {
  const offset = offsetOf(readings);
  const varying = [...Map.groupBy(readings, ({ time }) => time).values()]
    .filter((own) => own.length <= 2 || own.some(({ value }) => value !== own[0].value))
    .flat();
  const centre = Math.exp(mean(logarithms(varying, offset).map(({ value }) => value)));
  const [plain, logged] = [readings, logarithms(readings, offset, centre)].map(
    (own) => fitCourses(own, groups.length, knots, 'slopes')?.deviance ?? Infinity,
  );
  return logged < plain - CLEARLY_BETTER;
}

/** Each has seven weights or more to fit, and needs subjects enough to show its spread. */
const BY_GROUP = { mostGroups: 6, leastSubjects: 3 };

function subjectsByGroup({ readings }: Course): number[] {
  const byGroup = Map.groupBy(readings, ({ group }) => group);
  return Array.from(byGroup.values(), (own) => new Set(own.map(({ subject }) => subject)).size);
}

function wantsOwnVariances(
  { parameters: { variances, variation }, design }: TimeCourseInput,
  course: Course,
): boolean {
  const sizes = subjectsByGroup(course);
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  if (variances === 'equal' || sizes.length < 2 || sizes.length > BY_GROUP.mostGroups) return false;
  if (variances === 'own') return true;
  return (
    design !== undefined &&
    variation === 'auto' &&
    least >= BY_GROUP.leastSubjects &&
    !nearlyEqualSizes(least, most)
  );
}

export function fitCourse(input: TimeCourseInput, course: Course): Fitted {
  const { parameters, dataset } = input;
  const { readings, groups, knots, measures, label } = course;
  const hasLogarithm = readings.every(({ value }) => value >= 0) && readings.some(({ value }) => value > 0);
  if (parameters.growth === 'ratios' && !hasLogarithm)
    refuse(`${quoted(label)} has negative values, which have no ratios. Compare by differences.`, ['growth']);
  const mayBeLogged = measures.every(
    ({ type }) => type === 'numeric' || (type === 'symbol' && dataset.scale === 'linear'),
  );
  const logged =
    parameters.growth === 'auto'
      ? hasLogarithm && mayBeLogged && suitsRatios(course)
      : parameters.growth === 'ratios';
  const offset = logged ? offsetOf(readings) : 0;
  const values = logged ? logarithms(readings, offset) : readings;
  const fitted = (isByGroup: boolean): CourseFit | undefined =>
    fitCourses(values, groups.length, knots, parameters.variation, isByGroup);
  const fit =
    (wantsOwnVariances(input, course) ? fitted(true) : undefined) ??
    fitted(false) ??
    refuse(
      `${quoted(label)} leaves no noise to test against: the subjects of a group change exactly alike, or are too few for this many times. Check that each row is one subject’s own value.`,
    );
  return { ...fit, logged, offset };
}
