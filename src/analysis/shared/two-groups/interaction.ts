/** "Does the effect differ by…": the comparison whose p is that of an interaction. */
import type { Compute } from '../../../common/compute.ts';
import { capitalised } from '../../../common/wording.ts';
import type { Group } from '../../../study/groups/group.ts';
import type { NumberColumn } from '../../results/result.ts';
import type { Contrast } from '../../stats/model/contrasts.ts';
import { fitModel, type ModelFit } from '../model/fit.ts';
import { measureSphericity, treatmentOfSphericity, type Sphericity } from '../model/sphericity.ts';
import { testJointly } from '../model/tests.ts';
import type { Sides } from './kernel.ts';
import { writeOutcome } from './outcomes.ts';
import type { Plan } from './plan.ts';

function effectName({ logged }: Plan): string {
  return logged ? 'log2 fold change' : 'difference';
}

/** Undefined where the question does not arise. */
export function sphericityOf({ model }: Plan): 'corrected' | 'assumed' | undefined {
  if (model.tested.length < 2 || model.subjects === 'independent') return undefined;
  return treatmentOfSphericity(model, !model.isRecommended);
}

/** With more than two levels the test is F, and the size is the furthest that a level lies from the first. */
export async function testAllLevels(
  plan: Plan,
  fit: ModelFit,
  { outcomes }: Sides,
  compute: Compute,
): Promise<Sphericity | undefined> {
  const { test, model } = plan;
  const isDoubted = sphericityOf(plan) === 'corrected';
  const sphericity = isDoubted ? await measureSphericity(model, [true, true], compute) : undefined;
  const { statistic, df2, p } = await testJointly(fit, compute, sphericity);
  const { numbers } = outcomes;
  for (let row = 0; row < p.length; row++) {
    let size = NaN;
    for (const estimates of fit.estimates)
      if (Math.abs(estimates[row]) > Math.abs(size) || Number.isNaN(size)) size = estimates[row];
    for (const key of ['difference', 'log2_fc'] as const) {
      numbers[key][row] = size;
      numbers[`${key}_lower`][row] = numbers[`${key}_upper`][row] = NaN;
    }
    if (Number.isNaN(p[row])) continue;
    writeOutcome(outcomes, row, {
      test: test === 'moderated' ? 'moderated-f' : 'linear-model-f',
      ...{ statistic: statistic[row], lean: size, df: df2[row], p: p[row], obstacle: undefined },
    });
  }
  return sphericity;
}

/** B against A within each level. */
function withinLevels({ model }: Plan): Contrast[] {
  return (model.crossed?.levels ?? []).map((_, level) => model.between(0, 1, level));
}

/** Those that the comparison's own fit can give. */
export function levelContrasts(plan: Plan): Contrast[] {
  return hidesLevels(plan) ? [] : withinLevels(plan);
}

/** Blocking takes out a difference between groups of subjects, which the units still show. */
function hidesLevels(plan: Plan): boolean {
  return plan.model.subjects === 'blocked' && areNested(plan);
}

async function fitLevels(plan: Plan, fit: ModelFit | undefined, compute: Compute): Promise<Float64Array[]> {
  const { model } = plan;
  const design = hidesLevels(plan) ? { ...model.design, random: true } : model.design;
  const variances = fit?.groupVariances ? 'by-group' : 'equal';
  return (await fitModel({ ...model, design, variances }, withinLevels(plan), compute)).estimates;
}

export async function levelColumns(
  plan: Plan,
  fit: ModelFit | undefined,
  compute: Compute,
): Promise<NumberColumn[]> {
  const { model } = plan;
  const levels = model.crossed?.levels ?? [];
  if (levels.length === 0) return [];
  const estimates = fit?.further ?? (await fitLevels(plan, fit, compute));
  return levels.map((level, index) => ({
    key: `effect_${index + 1}`,
    kind: 'number',
    label: `${capitalised(effectName(plan))}, ${level}`,
    help: `${plan.b.name} against ${plan.a.name}, where ${model.crossed?.name} is ${level}.`,
    prominent: true,
    values: estimates[index],
  }));
}

function areNested({ model: { subjectOf, groupOf } }: Plan): boolean {
  const inA = new Set(subjectOf.filter((_, unit) => groupOf[unit] === 0));
  return subjectOf.every((subject, unit) => groupOf[unit] === 0 || !inA.has(subject));
}

/** The groups to draw: A and B, within each level if there is an interaction. */
export function drawnGroups({ a, b, model: { crossed, units } }: Plan): Group[] {
  if (crossed?.as !== 'category') return [a, b];
  const levelOf = new Map(units.columns.map((column, unit) => [column, crossed.values[unit]]));
  return crossed.levels.flatMap((level, index) =>
    [a, b].map((group) => ({
      ...group,
      name: `${group.name}, ${level}`,
      members: group.members.filter((member) => levelOf.get(member) === index),
    })),
  );
}

/** What the size of the interaction is, and the words that follow "higher" for it. */
export function describeInteraction(plan: Plan): { size: string; where: string } | undefined {
  const { crossed } = plan.model;
  if (!crossed) return undefined;
  const effect = effectName(plan);
  const [first, second, third] = crossed.levels as (string | undefined)[];
  const measure = plan.logged ? 'fold change' : 'difference';
  if (!first)
    return {
      size: `Change in ${effect} per unit of ${crossed.name}`,
      where: `in ${measure} as ${crossed.name} rises`,
    };
  if (third)
    return { size: `Largest gap in ${effect} from ${first}`, where: `in ${measure} than for ${first}` };
  return {
    size: `${capitalised(effect)} in ${second} less that in ${first}`,
    where: `in ${measure} for ${second}`,
  };
}
