/** Runs the comparison under one other choice, and judges the hits by it. */
import type { Compute } from '../../../common/compute.ts';
import { StarsError } from '../../../common/errors.ts';
import type { Dataset } from '../../../study/dataset.ts';
import { spellOutSteps } from '../../base/steps.ts';
import { prepareDataset } from '../../prepare/prepare-dataset.ts';
import { preparationFiles } from '../../prepare/r-files.ts';
import { changeCells } from '../../prepare/transform.ts';
import { keepRows } from '../../prepare/work.ts';
import type { ModelRecord } from '../../results/result.ts';
import { SIGNIFICANCE } from '../../results/significance.ts';
import { roundToTie } from '../../stats/observations.ts';
import { boundaryOf, type Calls } from '../two-groups/changes.ts';
import { compareGroups, type Comparison } from '../two-groups/comparison.ts';
import { changesOf } from '../two-groups/figures.ts';
import type { ComparisonInput } from '../two-groups/parameters.ts';
import { reportOn } from '../two-groups/report.ts';
import {
  basisOf,
  showsHalf,
  Boundary,
  standingAtFullPrecision,
  standingOf,
  strengthOf,
  UNJUDGED,
  type Standing,
  type Trial,
} from './standing.ts';
import { abundanceOf, FAINT, isComplete, LEAST_DF, levelAt, suitsRanks, type Variant } from './variants.ts';

/** The comparison whose hits are tried. */
export interface Original {
  input: ComparisonInput;
  comparison: Comparison;
  calls: Calls;
  /** Those of the hits. */
  rows: number[];
}

export interface Rerun {
  variant: Variant;
  /** For the R script. */
  model: ModelRecord;
  /** One for each hit. What else the variant would find is not kept: nobody is to choose by it. */
  trials: Trial[];
}

/** Resolves to the variant's values, and the names of the R files that prepare them. */
async function valuesFor(
  { step, keeps }: Variant,
  { input, comparison }: Original,
  compute: Compute,
): Promise<[Dataset, string[]]> {
  const { dataset, prepared, samples, columns } = input;
  if (keeps) {
    const abundance = abundanceOf(comparison);
    const least = levelAt(FAINT, abundance);
    const work = {
      dataset,
      compute,
      columns: Int32Array.from({ length: dataset.matrix.columns }, (_, at) => at),
    };
    await changeCells(work, 'copy');
    const isKept = (row: number): boolean =>
      keeps === 'abundant' ? abundance[row] >= least : isComplete(comparison.plan.model, row);
    return [keepRows({ ...work.dataset, imputed: undefined }, isKept), []];
  }
  if (!step) return [dataset, []];
  const raw = prepared?.raw ?? dataset;
  const inPlay = new Set(columns);
  const again = await prepareDataset(
    {
      // The latest preparation is remembered by its matrix, and the project's own must stay so.
      raw: {
        ...raw,
        matrix: { ...raw.matrix },
        measured: raw.measured.map((_, column) => inPlay.has(column)),
      },
      samples,
      exclusions: [],
      steps: spellOutSteps({ ...prepared?.steps, removeBatch: '', [step[0]]: step[1] }),
      forDisplay: false,
    },
    compute,
  );
  return [again.dataset, preparationFiles(again).map((file) => file.replace(/^.*\/|\.R$/g, ''))];
}

/** Quantile normalisation flattens the symbols in this share at either end, whatever their change. */
const EXTREME = 0.025;

/** Whether the variant is a fair trial of this hit. `row` is the hit's in the original, and `now` in the rerun. */
function suitability(
  { kind, step }: Variant,
  original: Comparison,
  rerun: Comparison,
): (row: number, now: number) => boolean {
  const { values, plan } = rerun;
  const { mean_a: meanA, mean_b: meanB, n_a: nA, n_b: nB } = original.values;
  const abundance = abundanceOf(original);
  const [lowest, faint, highest] = [EXTREME, FAINT, 1 - EXTREME].map((share) => levelAt(share, abundance));
  const isLow = (mean: number, filled: number): boolean => filled === 0 || !(roundToTie(mean) > faint);
  return (row, now) => {
    if (kind === 'missing') return true;
    if (Number.isNaN(values.p[now])) return false;
    // A gap among high values is an accident, which a low value would misrepresent.
    if (kind === 'filling')
      return isLow(meanA[row], values.n_a[now] - nA[row]) && isLow(meanB[row], values.n_b[now] - nB[row]);
    if (step?.[1] === 'quantile')
      return ![meanA[row], meanB[row]].map(roundToTie).some((mean) => mean < lowest || mean > highest);
    if (kind !== 'test') return true;
    if (basisOf(original, row) !== 'values') return false;
    return plan.test === 'mann-whitney'
      ? suitsRanks(plan.paired, values.n_a[now], values.n_b[now])
      : values.df[now] >= LEAST_DF - 1e-9;
  };
}

function judge(
  { kind }: Variant,
  { comparison, calls }: Original,
  rerun: Comparison,
): (row: number, now: number) => Standing {
  const { signs } = changesOf(rerun);
  const { p, p_adj: adjusted, difference } = rerun.values;
  return (row, now) => {
    const bases = [basisOf(comparison, row), basisOf(rerun, now)];
    const agrees = Math.sign(signs[now]) === Math.sign(calls.changes.signs[row]);
    // A bound, or the means behind a rank test, are no measure of what is left.
    const share = bases.every((basis) => basis === 'values')
      ? difference[now] / comparison.values.difference[row]
      : Number(agrees);
    const strength = strengthOf(rerun, now);
    if (Number.isNaN(p[now])) return 'gone';
    if (kind === 'covariate' && bases[0] !== 'absence') {
      const hit = strengthOf(comparison, row);
      return standingAtFullPrecision(
        hit,
        share,
        strength.t / (hit.t * share),
        new Boundary(boundaryOf(calls)),
      );
    }
    if (kind === 'normalisation' || kind === 'filter')
      return standingOf(
        adjusted[now] < calls.level || (bases[1] === 'values' && showsHalf(share, strength)),
        share,
      );
    // Another test, or other values in the gaps, may have less power, and so only has to agree.
    return standingOf(
      p[now] < Math.max(SIGNIFICANCE, calls.level),
      kind === 'missing' ? share : Number(agrees),
    );
  };
}

/** Undefined where the study cannot bear the variant, or it tests on another scale. */
export async function rerunWith(
  variant: Variant,
  original: Original,
  compute: Compute,
): Promise<Rerun | undefined> {
  const { input, comparison, rows } = original;
  let rerun: Comparison;
  let stages: string[];
  try {
    const [dataset, files] = await valuesFor(variant, original, compute);
    stages = files;
    rerun = await compareGroups(
      { ...input, dataset, parameters: { ...input.parameters, ...variant.parameters } },
      compute,
    );
  } catch (error) {
    if (error instanceof StarsError && error.code !== 'cancelled') return undefined;
    throw error;
  }
  if (rerun.plan.logged !== comparison.plan.logged) return undefined;

  const { difference, difference_upper: upper, p } = rerun.values;
  const rowOfSymbol = new Map(rerun.plan.dataset.symbols.map((symbol, row) => [symbol, row]));
  const [suits, standing] = [suitability(variant, comparison, rerun), judge(variant, original, rerun)];
  const trials = rows.map((row): Trial => {
    const now = rowOfSymbol.get(input.dataset.symbols[row]);
    if (now === undefined || !suits(row, now)) return UNJUDGED;
    return {
      standing: standing(row, now),
      estimate: difference[now],
      margin: upper[now] - difference[now],
      p: p[now],
    };
  });
  const { kind, keeps = '', step: [step, setting] = ['', ''] } = variant;
  const model = { ...reportOn(rerun).models?.[0], kind, keeps, step, setting: setting ?? '', stages };
  return { variant, model, trials };
}
