/** Each hit without each subject in turn. The fit is updated: weights, normalisation and prior stay those of the whole study. */
import { defineKernel } from '../../../common/compute.ts';
import { listOf } from '../../../common/wording.ts';
import { student95, studentTwoSided } from '../../stats/distributions.ts';
import { Contrasts, type Contrast } from '../../stats/model/contrasts.ts';
import { Deletion } from '../../stats/model/deletion.ts';
import {
  moderatedDf,
  moderatedVariance,
  NO_PRIOR,
  type VariancePrior,
} from '../../stats/model/empirical-bayes.ts';
import { LinearModel } from '../../stats/model/linear-model.ts';
import { VarianceComponents } from '../../stats/model/random-blocks.ts';
import { roundToTie } from '../../stats/observations.ts';
import { averageRanks } from '../../stats/ranks.ts';
import { WeighedRow, type Reading } from '../model/kernels.ts';
import type { Model } from '../model/resolve.ts';
import { weightsOfUnits } from '../model/spread.ts';
import type { Comparison } from '../two-groups/comparison.ts';
import {
  basisOf,
  Boundary,
  standingAtFullPrecision,
  strengthOf,
  UNJUDGED,
  type Basis,
  type Standing,
  type Strength,
  type Trial,
} from './standing.ts';

export interface Subject {
  /** Such as "sample S7", or "subject P3 (samples S5 and S6)". */
  name: string;
  units: number[];
}

export function subjectsOf({ subjectOf, members, subject, input }: Model): Subject[] {
  return Array.from(Map.groupBy(subjectOf.keys(), (unit) => subjectOf[unit]).values(), (units) => {
    const samples = units.flatMap((unit) => members[unit]);
    const ids = samples.map((sample) => input.samples.ids[sample]);
    const name =
      ids.length === 1
        ? `sample ${ids[0]}`
        : `subject ${subject?.values[samples[0]]} (samples ${listOf(ids, 4)})`;
    return { name, units };
  });
}

interface Hit extends Strength {
  row: number;
  basis: Basis;
  estimate: number;
}

export interface LeavingOut extends Reading {
  contrasts: readonly Contrast[];
  prior: VariancePrior;
  paired: boolean;
  /** The units of each. */
  subjects: number[][];
  /** By column, which a thread gets far faster than thousands of objects. */
  hits: Record<'t' | 'df' | 'estimate', Float64Array> & { rows: Int32Array; bases: Basis[] };
  boundary: number;
}

export function leavingOut(
  comparison: Comparison,
  subjects: Subject[],
  rows: number[],
  boundary: number,
): LeavingOut {
  const { plan, fit, values } = comparison;
  const { design, tested, groupOf, units } = plan.model;
  const strengths = rows.map((row) => strengthOf(comparison, row));
  return {
    ...{ design, groupOf, boundary },
    source: plan.source,
    columns: Int32Array.from(units.columns),
    voom: fit?.voom,
    contrasts: tested,
    groupWeights: weightsOfUnits(plan.model, fit?.groupVariances),
    prior: fit?.prior ?? NO_PRIOR,
    paired: plan.paired,
    subjects: subjects.map((subject) => subject.units),
    hits: {
      rows: new Int32Array(rows),
      bases: rows.map((row) => basisOf(comparison, row)),
      t: new Float64Array(strengths.map(({ t }) => t)),
      df: new Float64Array(strengths.map(({ df }) => df)),
      estimate: new Float64Array(rows.map((row) => values.difference[row])),
    },
  };
}

export function hitAt({ hits: { rows, bases, t, df, estimate } }: LeavingOut, at: number): Hit {
  return { row: rows[at], basis: bases[at], t: t[at], df: df[at], estimate: estimate[at] };
}

function areEqual(first: Float64Array, second: Float64Array): boolean {
  for (let at = 0; at < first.length; at++) if (first[at] !== second[at]) return false;
  return true;
}

/** Values whose least-squares difference is a rank test's statistic: ranks, or in pairs 0 and the signed rank. */
function asRanks(values: Float64Array, { paired, subjects }: LeavingOut): Float64Array {
  const ranked = new Float64Array(values.length).fill(NaN);
  const parts = paired ? subjects : Array.from(values.keys(), (unit) => [unit]);
  const valueOf = ([a, b]: number[]): number => roundToTie(paired ? values[b] - values[a] : values[a]);
  const used = parts.filter((part) => !Number.isNaN(valueOf(part)) && !(paired && valueOf(part) === 0));
  const ranks = Float64Array.from(used, (part) => (paired ? Math.abs(valueOf(part)) : valueOf(part)));
  averageRanks(ranks, ranks);
  used.forEach((part, at) => {
    ranked[part[0]] = paired ? 0 : ranks[at];
    if (paired) ranked[part[1]] = Math.sign(valueOf(part)) * ranks[at];
  });
  return ranked;
}

export class SubjectTrials {
  /** Per subject: the share of the last hit's change that is left without it. */
  readonly shares: Float64Array;
  private readonly input: LeavingOut;
  private readonly row: WeighedRow;
  private readonly contrasts: Contrasts;
  private readonly deletion: Deletion;
  private readonly components?: VarianceComponents;
  private readonly boundary: Boundary;
  private readonly prior: VariancePrior;
  private readonly unitsOf: Int32Array[];
  /** Without voom, all hits with no missing value have the same. */
  private readonly lastWeights: Float64Array;
  private readonly present: number[] = [];
  /** The last hit's estimate, from every subject. */
  private whole = NaN;

  constructor(input: LeavingOut) {
    const { design, contrasts, subjects } = input;
    this.input = input;
    this.boundary = new Boundary(input.boundary);
    this.prior = input.prior;
    this.unitsOf = subjects.map((units) => new Int32Array(units));
    this.lastWeights = new Float64Array(design.blockOf.length).fill(NaN);
    this.shares = new Float64Array(subjects.length);
    this.row = new WeighedRow(input);
    this.contrasts = new Contrasts(new LinearModel(design), contrasts);
    this.deletion = new Deletion(
      this.contrasts,
      subjects.reduce((most, { length }) => Math.max(most, length), 0),
    );
    if (design.random) this.components = new VarianceComponents(design);
  }

  /** One for each subject. */
  standings(hit: Hit): Standing[] {
    const variance = this.fit(hit, hit.basis === 'ranks');
    const standings: Standing[] = [];
    for (let subject = 0; subject < this.shares.length; subject++)
      standings.push(this.standingWithout(subject, hit, variance));
    return standings;
  }

  /** With the interval and p of the smaller study. */
  trials(hit: Hit): Trial[] {
    const { prior } = this;
    const standings = this.standings(hit);
    const variance = this.fit(hit, false);
    const shift = hit.estimate - this.whole;
    // The test may have had another error than the pooled one, as Welch's does, and the smaller study is given its like.
    const { model, unscaledVariances } = this.contrasts;
    const pooledError = Math.sqrt(unscaledVariances[0] * moderatedVariance(prior, variance ?? NaN, model.df));
    const [widening, dfShare] =
      hit.basis === 'values'
        ? [Math.abs(hit.estimate / hit.t) / pooledError, hit.df / moderatedDf(prior, model.df)]
        : [1, 1];
    return this.input.subjects.map((_, subject) => {
      const without = this.leaveOut(subject, variance);
      if (!without) return UNJUDGED;
      const estimate = without.estimate + shift;
      const error =
        widening *
        Math.sqrt(without.unscaledVariance * moderatedVariance(prior, without.variance, without.df));
      const df = dfShare * moderatedDf(prior, without.df);
      const p = hit.basis === 'ranks' ? NaN : studentTwoSided(estimate / error, df);
      return { standing: standings[subject], estimate, margin: student95(df) * error, p };
    });
  }

  private standingWithout(subject: number, hit: Hit, variance: number | undefined): Standing {
    const { prior, contrasts, shares } = this;
    const without = this.leaveOut(subject, variance);
    if (!without) return 'unjudged';
    const sharpening = Math.sqrt(
      moderatedVariance(prior, variance ?? NaN, contrasts.model.df) /
        moderatedVariance(prior, without.variance, without.df),
    );
    shares[subject] = without.estimate / this.whole || 0;
    return standingAtFullPrecision(hit, shares[subject], sharpening, this.boundary);
  }

  /** Returns the variance of the residuals; undefined where the hit has no fit. */
  private fit({ row, basis }: Hit, byRanks: boolean): number | undefined {
    const { contrasts, components, input } = this;
    const { values } = this.row;
    if (basis === 'absence' || this.row.read(row) === 0) return undefined;
    if (byRanks) values.set(asRanks(values, input));
    const weights = this.row.weigh();
    if (components) {
      components.weigh(contrasts, weights, components.measure(values, weights));
      contrasts.update();
    } else if (!areEqual(weights, this.lastWeights)) {
      this.lastWeights.set(weights);
      contrasts.model.weigh(weights);
      contrasts.update();
    }
    if (!contrasts.estimable[0]) return undefined;
    const variance = contrasts.model.fit(values);
    this.whole = contrasts.estimate(0);
    return variance;
  }

  private leaveOut(subject: number, variance: number | undefined): Deletion | undefined {
    const { present } = this;
    present.length = 0;
    const units = this.unitsOf[subject];
    for (let at = 0; at < units.length; at++) if (this.row.weights[units[at]] > 0) present.push(units[at]);
    return variance === undefined || present.length === 0
      ? undefined
      : this.deletion.leaveOut(present, variance);
  }
}

/** For one hit: how many subjects could be left out, and without which it does not hold, the most telling first. */
export interface SubjectTally {
  judged: number;
  lost: number[];
  gone: number[];
}

function tallyOf(standings: readonly Standing[], shares: Float64Array): SubjectTally {
  const tally: SubjectTally = { judged: 0, lost: [], gone: [] };
  for (let subject = 0; subject < standings.length; subject++) {
    const standing = standings[subject];
    if (standing !== 'unjudged') tally.judged++;
    if (standing === 'lost') tally.lost.push(subject);
    if (standing === 'gone') tally.gone.push(subject);
  }
  for (const subjects of [tally.lost, tally.gone])
    if (subjects.length > 1) subjects.sort((first, second) => shares[first] - shares[second]);
  return tally;
}

export const leaveOutKernel = defineKernel('leave-subjects-out', (input: LeavingOut, checkpoint) => {
  const trials = new SubjectTrials(input);
  return (start, end) => {
    const tallies: SubjectTally[] = [];
    for (let at = start; at < end; at++) {
      checkpoint();
      tallies.push(tallyOf(trials.standings(hitAt(input, at)), trials.shares));
    }
    return tallies;
  };
});
