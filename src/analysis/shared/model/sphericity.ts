/** Subjects that are followed through several conditions go their own ways, and a plain F test is then too small a hurdle. */
import { defineKernel, type Compute } from '../../../common/compute.ts';
import { formatNumber } from '../../../common/wording.ts';
import { sharedFloat64 } from '../../../study/dataset.ts';
import { rowReader, type RowSource } from '../../prepare/read-rows.ts';
import type { Step } from '../../results/result.ts';
import { sum } from '../../stats/descriptives.ts';
import { dot } from '../../stats/small-matrices.ts';
import {
  BOX_REFERENCE,
  changesReader,
  commonEpsilon,
  dfOf,
  huynhFeldt,
  HUYNH_FELDT_REFERENCE,
  type Effect,
  type Strata,
} from '../../stats/sphericity.ts';
import { coursesIn } from './courses.ts';
import type { Model } from './resolve.ts';
import { copyColumns, sampledRows } from './sampled-rows.ts';

/** Each is per symbol, on shared memory. */
export interface Sphericity {
  kind: 'own' | 'common';
  /** For both degrees of freedom. */
  epsilons: Float64Array;
  /** Where a subject has every combination of two factors: how the subjects differ in this effect alone, or NaN. */
  error?: { variances: Float64Array; df: Float64Array };
}

export interface Measuring extends Sphericity {
  source: RowSource;
  columns: readonly number[];
  strata: Strata;
  effect: Effect;
  terms: Float64Array[];
}

export const sphericityKernel = defineKernel('sphericity', (input: Measuring) => {
  const { source, columns, strata, effect, terms, epsilons, error } = input;
  const [read, changesOf] = [rowReader(source), changesReader(strata, effect, terms)];
  const [values, df] = [new Float64Array(columns.length), dfOf(effect)];
  return (start, end) => {
    for (let row = start; row < end; row++) {
      const changes = changesOf(copyColumns(read(row), columns, values));
      epsilons[row] = changes ? huynhFeldt(changes, df) : 1;
      if (!error) continue;
      error.df[row] = df * (changes?.free ?? NaN);
      error.variances[row] = sum(changes?.byOccasion.map((own) => dot(own, own)) ?? []) / error.df[row];
    }
  };
});

/** Chance alone takes a common ε this far from 1. */
const NEARLY_SPHERICAL = 0.95;

/** `involves` tells whether the F test is about the groups, and about the crossed column. Undefined where it needs no correction. */
export async function measureSphericity(
  model: Model,
  involves: [groups: boolean, levels: boolean],
  compute: Compute,
): Promise<Sphericity | undefined> {
  // Errors by subject allow for it already.
  if (model.variances === 'own') return undefined;
  const courses = coursesIn(model);
  if (!courses) return undefined;
  const { strata, shape } = courses;
  const effect: Effect = { shape, compares: [involves[0] && shape[0] > 1, involves[1] && shape[1] > 1] };
  const isOfTwo = shape[0] > 1 && shape[1] > 1 && model.method !== 'moderated';
  if (dfOf(effect) < 2 && !isOfTwo) return undefined;

  const { source, units } = model;
  const terms = model.terms.flatMap(({ columns }) => columns);
  const perSymbol = (): Float64Array => sharedFloat64(source.matrix.rows);
  if (model.method === 'moderated') {
    const changes = sampledRows(source, units.columns).map(changesReader(strata, effect, terms));
    const epsilon = commonEpsilon(
      changes.filter((own) => own !== undefined),
      dfOf(effect),
    );
    return epsilon < NEARLY_SPHERICAL ? { kind: 'common', epsilons: perSymbol().fill(epsilon) } : undefined;
  }
  const error = isOfTwo ? { variances: perSymbol(), df: perSymbol() } : undefined;
  const found: Sphericity = { kind: 'own', epsilons: perSymbol(), error };
  await compute.run(
    sphericityKernel,
    { ...found, source, columns: units.columns, strata, effect, terms },
    { count: source.matrix.rows, label: 'Checking sphericity' },
  );
  return found;
}

/** A model whose test and subjects were spelled out by hand is the textbook's, as in limma. */
export function treatmentOfSphericity({ input }: Model, isTestNamed: boolean): 'corrected' | 'assumed' {
  const chosen = 'sphericity' in input.parameters ? input.parameters.sphericity : 'corrected';
  if (chosen === 'corrected' || chosen === 'assumed') return chosen;
  return isTestNamed && input.parameters.subjects !== 'auto' ? 'assumed' : 'corrected';
}

export function sphericityMethods({ kind, epsilons }: Sphericity, of = 'the F test'): string {
  const how =
    kind === 'own'
      ? '(Huynh and Feldt 1976), from the subjects with every value'
      : `by ε = ${formatNumber(epsilons[0], 3)} (Box 1954), common to all symbols`;
  return `The degrees of freedom of ${of} were corrected for sphericity ${how}.`;
}

export function sphericityReferences(found: Sphericity | undefined): string[] {
  return found ? [found.kind === 'own' ? HUYNH_FELDT_REFERENCE : BOX_REFERENCE] : [];
}

export function sphericitySteps(epsilon: number, isCommon: boolean): Step[] {
  const text = `Some differences between the conditions vary more between subjects than others, so both degrees of freedom are multiplied by ${isCommon ? 'the symbols’ common' : 'Huynh and Feldt’s'} ε = ${formatNumber(epsilon, 3)} to find p.`;
  return epsilon < 1 ? [{ title: 'Sphericity', text }] : [];
}
