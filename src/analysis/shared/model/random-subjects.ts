/**
 * The fit where subjects are a random effect. The variances within and between subjects are moderated apart: one
 * correlation for all symbols would trust the repeated subjects too much in just those symbols that are noisy.
 */
import { defineKernel, type Compute } from '../../../common/compute.ts';
import { sharedFloat64 } from '../../../study/dataset.ts';
import { mean } from '../../stats/descriptives.ts';
import { Contrasts, type Contrast } from '../../stats/model/contrasts.ts';
import {
  fitVariancePrior,
  moderatedDf,
  moderatedVariance,
  NO_PRIOR,
  type VariancePrior,
} from '../../stats/model/empirical-bayes.ts';
import { LinearModel } from '../../stats/model/linear-model.ts';
import { VarianceComponents, type MeanSquare, type MeanSquares } from '../../stats/model/random-blocks.ts';
import { WeighedRow, writeContrasts, type Fits, type Reading } from './kernels.ts';

const STRATA = ['within', 'between'] as const;
type PerStratum<Value> = Record<(typeof STRATA)[number], Value>;

/** Measures one symbol after another. Of voom's weights a symbol keeps their mean, which puts all on one scale. */
class Measurer {
  readonly components: VarianceComponents;
  readonly row: WeighedRow;
  scale = 1;
  /** With voom, what its weights are replaced by. */
  private readonly evenWeights?: Float64Array;

  constructor(input: Reading) {
    this.components = new VarianceComponents(input.design);
    this.row = new WeighedRow(input);
    this.evenWeights = input.voom && (input.groupWeights ?? this.row.weights.map(() => 1));
  }

  measure(row: number): MeanSquares | undefined {
    if (this.row.read(row) === 0) return undefined;
    const weights = this.row.weigh();
    if (this.evenWeights) {
      this.scale = mean(weights);
      weights.set(this.evenWeights);
    }
    const squares = this.components.measure(this.row.values, weights);
    for (const stratum of STRATA) squares[stratum].variance *= this.scale;
    return squares;
  }
}

const meanSquaresKernel = defineKernel(
  'mean-squares',
  (input: Reading & { strata: PerStratum<Pick<Fits, 'variance' | 'df'>> }, checkpoint) => {
    const measurer = new Measurer(input);
    return (start, end) => {
      for (let row = start; row < end; row++) {
        checkpoint();
        const squares = measurer.measure(row);
        for (const stratum of STRATA) {
          input.strata[stratum].variance[row] = squares?.[stratum].variance ?? NaN;
          input.strata[stratum].df[row] = squares?.[stratum].df ?? NaN;
        }
      }
    };
  },
);

function moderated(prior: VariancePrior, { variance, df }: MeanSquare): MeanSquare {
  return { variance: moderatedVariance(prior, variance, df), df: moderatedDf(prior, df) };
}

interface Fitting extends Reading {
  contrasts: readonly Contrast[];
  fits: Fits;
}

const fitRandomKernel = defineKernel(
  'fit-random-subjects',
  (input: Fitting & { priors: PerStratum<VariancePrior> }, checkpoint) => {
    const { fits, priors } = input;
    const measurer = new Measurer(input);
    const contrasts = new Contrasts(new LinearModel(input.design), input.contrasts);
    return (start, end) => {
      for (let row = start; row < end; row++) {
        checkpoint();
        const squares = measurer.measure(row);
        if (!squares) {
          writeContrasts(fits, row);
          continue;
        }
        const { variance, df } = measurer.components.weigh(contrasts, measurer.row.weights, {
          within: moderated(priors.within, squares.within),
          between: moderated(priors.between, squares.between),
        });
        contrasts.span().model.fit(measurer.row.values);
        fits.variance[row] = variance / measurer.scale;
        fits.df[row] = df;
        if (fits.correlation) fits.correlation[row] = contrasts.model.correlation;
        writeContrasts(fits, row, contrasts);
      }
    };
  },
);

export const RANDOM_SUBJECT_KERNELS = [meanSquaresKernel, fitRandomKernel];

async function priorsOf(input: Reading, compute: Compute): Promise<PerStratum<VariancePrior>> {
  const { rows } = input.source.matrix;
  const [within, between] = STRATA.map(() => ({ variance: sharedFloat64(rows), df: sharedFloat64(rows) }));
  await compute.run(
    meanSquaresKernel,
    { ...input, strata: { within, between } },
    { count: rows, label: 'Measuring variances' },
  );
  return {
    within: fitVariancePrior(within.variance, within.df),
    between: fitVariancePrior(between.variance, between.df),
  };
}

/** Fills `fits` with variances and degrees of freedom that need no further moderation. */
export async function fitRandomSubjects(
  input: Fitting,
  isModerated: boolean,
  compute: Compute,
): Promise<void> {
  const priors = isModerated ? await priorsOf(input, compute) : { within: NO_PRIOR, between: NO_PRIOR };
  await compute.run(
    fitRandomKernel,
    { ...input, priors },
    { count: input.fits.df.length, label: 'Fitting symbols' },
  );
}
