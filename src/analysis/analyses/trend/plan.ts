/** The two models of a trend: a slope along the course, and a mean at each of its levels. */
import type { Compute } from '../../../common/compute.ts';
import { StarsError } from '../../../common/errors.ts';
import type { Settings } from '../../results/result.ts';
import { resolveModel, type Model } from '../../shared/model/resolve.ts';
import { variancesFor } from '../../shared/model/spread.ts';
import { planGroups, type GroupsPlan } from '../../shared/several-groups/plan.ts';
import type { Pair } from '../../stats/pairs.ts';
import { byLevel, slopeAlong, type Course } from '../../shared/course/course.ts';
import type { TrendInput } from './definition.ts';

export function againstFirst({ levels }: Course): Pair[] {
  return levels.slice(1).map((_, index) => ({ a: 0, b: index + 1 }));
}

export async function planSlope(input: TrendInput, course: Course, compute: Compute): Promise<Model> {
  const { test } = input.parameters;
  const question = slopeAlong(input, course);
  const wanted = test === 'recommended' || test === 'moderated' ? test : 'ordinary';
  const whole = { ...input, groups: [] };
  const model = await resolveModel(whole, question, wanted, compute);
  if (model.method !== 'plain') return model;
  const ordinary = await resolveModel(whole, question, 'ordinary', compute);
  return { ...ordinary, variances: variancesFor({ ...ordinary, isRecommended: model.isRecommended }) };
}

export function planLevels(input: TrendInput, course: Course, compute: Compute): Promise<GroupsPlan> {
  return planGroups(byLevel(input, course), input.parameters.test, compute, againstFirst(course));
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
