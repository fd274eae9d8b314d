/** The comparison by a model: moderated, or an ordinary linear one. */
import { defineKernel, type Compute } from '../../../common/compute.ts';
import { student95, studentTwoSided } from '../../stats/distributions.ts';
import { createFits, fitModel, groupVariancesOf, priorOf, type ModelFit } from '../model/fit.ts';
import type { Fits } from '../model/kernels.ts';
import { remembered } from '../model/remembered.ts';
import { withOwnSlopes } from '../model/slopes.ts';
import { errorDf, standardError } from '../model/tests.ts';
import { levelContrasts } from './interaction.ts';
import { DESCRIBED, Describer, type Sides } from './kernel.ts';
import { EstimateColumns, writeOutcome, type Outcomes, type Test } from './outcomes.ts';
import type { Plan } from './plan.ts';

/** Where a model has only the groups, its fit is their means and variances, which are at hand. */
interface GroupsAlone {
  fits: Fits;
  /** B's variance as a multiple of A's. */
  ratio: number;
}

function describeRows(
  describer: Describer,
  alone: GroupsAlone | undefined,
  start: number,
  end: number,
): void {
  const { a, b } = describer;
  for (let row = start; row < end; row++) {
    describer.describe(row);
    if (!alone) continue;
    const { fits, ratio } = alone;
    const df = a.n < 2 || b.n < 2 ? NaN : a.n + b.n - 2;
    fits.df[row] = df;
    fits.estimates[0][row] = df > 0 ? b.mean - a.mean : NaN;
    fits.unscaledVariances[0][row] = 1 / a.n + ratio / b.n;
    fits.variance[row] = ((a.n - 1) * a.variance + ((b.n - 1) * b.variance) / ratio) / df;
  }
}

export const describeGroupsKernel = defineKernel(
  'describe-groups',
  (input: Sides & { alone?: GroupsAlone }) => {
    const describer = new Describer(input);
    return (start, end) => describeRows(describer, input.alone, start, end);
  },
);

function describeGroups(sides: Sides, compute: Compute): Promise<unknown> {
  const { outcomes, ...given } = sides;
  const targets = DESCRIBED.map((key) => outcomes.numbers[key]);
  const job = { count: given.source.matrix.rows, label: 'Describing symbols' };
  return remembered({ step: 'describe', ...given }, targets, compute, () =>
    compute.run(describeGroupsKernel, sides, job),
  );
}

interface FirstContrast {
  fit: ModelFit;
  test: Test;
  outcomes: Outcomes<never>;
  /** Each gets the estimate and its interval. */
  estimates: ('difference' | 'log2_fc')[];
}

function writeRows(
  { fit, test, outcomes }: FirstContrast,
  columns: EstimateColumns<string>[],
  start: number,
  end: number,
): void {
  for (let row = start; row < end; row++) {
    const value = fit.estimates[0][row];
    const error = standardError(fit, 0, row);
    const df = error > 0 ? errorDf(fit, 0, row) : NaN;
    const estimate = { value, margin: student95(df) * error };
    for (const column of columns) column.write(row, estimate);
    const statistic = value / error;
    const isConfounded = fit.confounded[row] === 1;
    writeOutcome(
      outcomes,
      row,
      df > 0
        ? {
            test,
            statistic,
            lean: value,
            df,
            p: studentTwoSided(statistic, df),
            obstacle: isConfounded ? 'confounded' : undefined,
          }
        : {
            test: 'none',
            statistic: NaN,
            lean: NaN,
            df: NaN,
            p: NaN,
            obstacle: Number.isNaN(fit.df[row])
              ? 'too-few'
              : Number.isNaN(value)
                ? 'inestimable'
                : 'no-spread',
          },
    );
  }
}

/** Writes the t-test of a fit's first contrast. */
export const contrastOutcomesKernel = defineKernel('contrast-outcomes', (input: FirstContrast) => {
  const numbers: Record<string, Float64Array> = input.outcomes.numbers;
  const columns = input.estimates.map((key) => new EstimateColumns<string>(numbers, key));
  return (start, end) => writeRows(input, columns, start, end);
});

/** With no design and a named test, the numbers are limma's, even where missing values confound them. */
export function keepsConfounded({ model, test, testsAbsent }: Plan): boolean {
  return test === 'moderated' && !model.input.design && !testsAbsent && !model.crossed;
}

async function fitGroups(plan: Plan, sides: Sides, compute: Compute): Promise<ModelFit> {
  const { model, dataset } = plan;
  const job = { count: dataset.matrix.rows, label: 'Fitting symbols' };
  const hasVoom = model.method === 'moderated' && dataset.scale === 'counts';
  if (
    model.subjects !== 'independent' ||
    model.terms.length > 0 ||
    model.crossed ||
    hasVoom ||
    model.variances === 'own'
  ) {
    const fit = await fitModel(model, model.tested, compute, {
      keepsConfounded: keepsConfounded(plan),
      further: levelContrasts(plan),
      meanwhile: () => describeGroups(sides, compute),
    });
    return withOwnSlopes(model, fit, compute);
  }
  const groupVariances = await groupVariancesOf(model, compute);
  const fits = createFits(job.count, 1);
  await compute.run(
    describeGroupsKernel,
    { ...sides, alone: { fits, ratio: groupVariances?.[1] ?? 1 } },
    job,
  );
  return { ...fits, prior: priorOf(model, fits), groupVariances };
}

/** Of values that are not logarithms: the ratio of the two means that the model's difference implies. */
function writeAdjustedRatios({ numbers }: Sides['outcomes']): void {
  const { n_a: nA, n_b: nB, mean_a: meanA, mean_b: meanB } = numbers;
  for (const end of ['', '_lower', '_upper'] as const)
    numbers[`difference${end}`].forEach((difference, row) => {
      const shareB = nB[row] / (nA[row] + nB[row]);
      const inA = meanA[row] + shareB * (meanB[row] - meanA[row] - difference);
      const inB = inA + difference;
      numbers[`log2_fc${end}`][row] = inA > 0 && inB > 0 ? Math.log2(inB / inA) : NaN;
    });
}

export async function testByModel(plan: Plan, sides: Sides, compute: Compute): Promise<ModelFit> {
  const { outcomes } = sides;
  const fit = await fitGroups(plan, sides, compute);
  await compute.run(
    contrastOutcomesKernel,
    {
      ...{ fit, outcomes },
      test: plan.test === 'moderated' ? 'moderated' : 'linear-model',
      estimates: ['difference', 'log2_fc'],
    },
    { count: fit.df.length, label: 'Testing symbols' },
  );
  if (!plan.logged && !plan.model.crossed) writeAdjustedRatios(outcomes);
  return fit;
}
