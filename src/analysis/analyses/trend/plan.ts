/** The two models of a trend: a slope along the course, and a mean at each of its levels. */
import type { Compute } from '../../../common/compute.ts';
import { refuse, StarsError } from '../../../common/errors.ts';
import { quoted } from '../../../common/wording.ts';
import type { Settings } from '../../results/result.ts';
import { resolveModel, type Model } from '../../shared/model/resolve.ts';
import { planGroups, type GroupsPlan } from '../../shared/several-groups/plan.ts';
import type { Pair } from '../../stats/pairs.ts';
import type { Course } from './course.ts';
import type { TrendInput } from './definition.ts';

const MOST_LEVELS = 50;

/** An age, say, has a value for nearly every sample, and so no mean at each. */
function hasLevels({ levels }: Course): boolean {
  return (
    levels.length <= MOST_LEVELS &&
    2 * levels.filter(({ members }) => members.length > 1).length >= levels.length
  );
}

export function againstFirst({ levels }: Course): Pair[] {
  return levels.slice(1).map((_, index) => ({ a: 0, b: index + 1 }));
}

export async function planSlope(input: TrendInput, course: Course, compute: Compute): Promise<Model> {
  const { test } = input.parameters;
  const values = new Float64Array(input.samples.ids.length).fill(NaN);
  course.levels.forEach(({ members }, level) =>
    members.forEach((sample) => (values[sample] = course.positions[level])),
  );
  const question = { kind: 'slope', name: course.column.name, values } as const;
  const wanted = test === 'recommended' || test === 'moderated' ? test : 'ordinary';
  const whole = { ...input, groups: [] };
  const model = await resolveModel(whole, question, wanted, compute);
  return model.method === 'plain' ? resolveModel(whole, question, 'ordinary', compute) : model;
}

export function planLevels(input: TrendInput, course: Course, compute: Compute): Promise<GroupsPlan> {
  const { name } = course.column;
  if (!hasLevels(course))
    refuse(
      `${quoted(name)} has ${course.levels.length} different values, too many to compare one by one. Look for a linear trend, or cut the column into bands.`,
      ['shape'],
    );
  const others = (names: string[]): string[] => names.filter((other) => other !== name);
  const design = input.design && {
    ...input.design,
    batches: others(input.design.batches),
    covariates: others(input.design.covariates),
  };
  const columns = course.levels.flatMap(({ members }) => members).sort((a, b) => a - b);
  const byLevel = { ...input, design, columns, groups: course.levels };
  return planGroups(byLevel, input.parameters.test, compute, againstFirst(course));
}

/** After a slope, with the options that it resolved. Undefined where the study has a slope but no mean at each level. */
export async function planProfiles(
  input: TrendInput,
  resolved: Settings,
  course: Course,
  compute: Compute,
): Promise<GroupsPlan | undefined> {
  try {
    return await planLevels({ ...input, parameters: { ...input.parameters, ...resolved } }, course, compute);
  } catch (error) {
    if (error instanceof StarsError && (error.code === 'bad-input' || error.code === 'question'))
      return undefined;
    throw error;
  }
}
