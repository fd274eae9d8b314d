/** The two-way ANOVA in the study's design: with repeated subjects, batches or covariates. */
import type { Compute } from '../../../common/compute.ts';
import { attributeNamed } from '../../../study/lookup.ts';
import type { NumberColumn } from '../../results/result.ts';
import { fitModel, measureGroupVariances, type ModelFit } from '../../shared/model/fit.ts';
import { withCategories } from '../../shared/model/question.ts';
import { resolveModel, type Model } from '../../shared/model/resolve.ts';
import { measureSphericity, treatmentOfSphericity, type Sphericity } from '../../shared/model/sphericity.ts';
import {
  areFewSymbols,
  needsOwnErrors,
  subjectClassesOf,
  varianceClassesOf,
} from '../../shared/model/spread.ts';
import { sum } from '../../stats/descriptives.ts';
import { nearlyEqualSizes } from '../../stats/two-groups.ts';
import { testJointly } from '../../shared/model/tests.ts';
import { countPresent } from '../../shared/model/count-present.ts';
import { reasonOf } from '../../shared/several-groups/reasons.ts';
import { obstacleIn } from '../../shared/several-groups/modelled/means.ts';
import { Contrasts, type Contrast } from '../../stats/model/contrasts.ts';
import { LinearModel } from '../../stats/model/linear-model.ts';
import type { TwoWayInput } from './definition.ts';
import { effectsOf, fieldsOf } from './kernel.ts';

/** Of the group, the factor and their interaction. A main effect is averaged with equal weights over the other. */
function effectContrasts({ units, crossed, between, tested }: Model): Contrast[][] {
  const [groups, levels] = [units.groups.length, crossed?.levels.length ?? 0];
  const ofGroups = Array.from({ length: groups - 1 }, (_, group) => {
    const within = Array.from({ length: levels }, (_, level) => between(0, group + 1, level));
    return within[0].map((_, at) => within.reduce((sum, contrast) => sum + contrast[at], 0) / levels);
  });
  const ofLevels = Array.from({ length: levels - 1 }, (_, level) => {
    const [here, first] = [level + 1, 0].map((one) =>
      Array.from({ length: groups - 1 }, (_, group) => between(0, group + 1, one)),
    );
    return here[0].map(
      (_, at) =>
        Number(at === groups - 1 + level) +
        here.reduce((sum, contrast, group) => sum + contrast[at] - first[group][at], 0) / groups,
    );
  });
  return [ofGroups, ofLevels, tested];
}

/** The effects' variances may be this many times what one pooled variance makes of them. */
const MOST_UNDERSTATED = 1.15;

/** For many symbols of independent samples. */
function hasNoisySmallCells(model: Model): boolean {
  const { sizes } = varianceClassesOf(model);
  if (nearlyEqualSizes(Math.min(...sizes), Math.max(...sizes))) return false;
  const variances = measureGroupVariances({ ...model, variances: 'auto' });
  if (!variances) return false;
  const meanBy = (weights: number[]): number =>
    sum(weights.map((weight, cell) => weight * variances[cell])) / sum(weights);
  return meanBy(sizes.map((size) => 1 / size)) > MOST_UNDERSTATED * meanBy(sizes.map((size) => size - 1));
}

/** Without further terms, the plain test judges each symbol's variances by itself. */
function variancesOf(model: Model, { parameters: { cellVariances } }: TwoWayInput): Model['variances'] {
  if (cellVariances === 'equal') return 'equal';
  const isAsked = cellVariances === 'own';
  if (model.subjects === 'independent') {
    if (!isAsked && !areFewSymbols(model)) return hasNoisySmallCells(model) ? 'by-group' : 'equal';
    if (model.terms.length === 0) return 'equal';
  }
  return subjectClassesOf(model) && (isAsked || needsOwnErrors(model)) ? 'own' : 'equal';
}

/** Blocking would swallow a factor that lies between the subjects, so they are then a random effect. */
export async function resolveTwoWay(input: TwoWayInput, compute: Compute): Promise<Model> {
  const factor = attributeNamed(input.samples, input.parameters.factor);
  const resolve = async (subjects: TwoWayInput['parameters']['subjects']): Promise<Model> => {
    const parameters = { ...input.parameters, subjects, findColumns: false };
    const asked = { ...withCategories(input, factor.name), parameters };
    return {
      ...(await resolveModel(asked, { kind: 'interaction', column: factor.name }, 'ordinary', compute)),
      input,
    };
  };
  const model = await resolve(input.parameters.subjects);
  const variances = variancesOf(model, input);
  if (model.subjects === 'independent' && model.terms.length === 0 && variances === 'equal')
    return { ...model, method: 'plain' };
  const { estimable } = new Contrasts(new LinearModel(model.design), effectContrasts(model).flat());
  const swallows = model.subjects === 'blocked' && estimable.includes(0);
  return { ...(swallows ? await resolve('random') : model), variances };
}

export interface Tested {
  numbers: NumberColumn[];
  reasons: string[];
  fit?: ModelFit;
  /** By the effect's key, of those that lie within the subjects. */
  corrected?: Map<string, Sphericity>;
}

export async function testInModel(model: Model, factor: string, compute: Compute): Promise<Tested> {
  const fits: ModelFit[] = [];
  for (const contrasts of effectContrasts(model)) fits.push(await fitModel(model, contrasts, compute));
  const reasons = Array.from(fits[0].df, (_, row) =>
    reasonOf({ untestable: fits.map((fit) => obstacleIn(fit, row, fit.variance[row])).find(Boolean), p: 0 }),
  );
  const values: Record<string, Float64Array> = { n: await countPresent(model, compute) };
  const errors: NumberColumn[] = [];
  const tested = (numbers: Float64Array): Float64Array =>
    numbers.map((value, row) => (reasons[row] ? NaN : value));
  const isDoubted = treatmentOfSphericity(model, false) === 'corrected';
  const corrected = new Map<string, Sphericity>();
  for (const [index, { key, name, of }] of effectsOf(factor).entries()) {
    const sphericity = isDoubted
      ? await measureSphericity(model, [of !== 'second', of !== 'first'], compute)
      : undefined;
    const { statistic, df1, df2, p } = await testJointly(fits[index], compute, sphericity);
    const pooled =
      fits[index].ownErrors && (await testJointly({ ...fits[index], ownErrors: undefined }, compute));
    const sized = pooled ?? { statistic, df1, df2 };
    values[`f_${key}`] = tested(statistic);
    values[`p_${key}`] = tested(p);
    values[`df_${key}`] = tested(df1);
    values[`partial_eta_squared_${key}`] = tested(
      sized.statistic.map((f, row) => 1 / (1 + sized.df2[row] / (f * sized.df1[row]))),
    );
    values.df_within = tested(df2);
    errors.push({
      key: `df_error_${key}`,
      label: `Error df (${name})`,
      kind: 'number',
      hidden: true,
      values: tested(df2),
    });
    if (!sphericity) continue;
    corrected.set(key, sphericity);
    errors.push({
      key: `epsilon_${key}`,
      label: `Sphericity ε (${name})`,
      help: 'p comes from both degrees of freedom multiplied by this.',
      kind: 'number',
      hidden: true,
      values: tested(sphericity.epsilons),
    });
  }
  const numbers = fieldsOf(factor).map(({ key, label, kind, help, hidden }): NumberColumn => ({
    ...{ key, label, kind, help, hidden },
    values: values[key],
  }));
  return { numbers: [...numbers, ...errors], reasons, fit: fits[0], corrected };
}
