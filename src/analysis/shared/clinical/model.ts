/** What Cox, linear and logistic regression share before the fit is reported: predictors, their terms, and checks. */
import { refuse } from '../../../common/errors.ts';
import type { Parameter } from '../../base/parameters.ts';
import type { Note } from '../../results/result.ts';
import { mean, standardDeviation } from '../../stats/descriptives.ts';
import type { ModelFit } from '../../stats/likelihood.ts';
import { crossProducts, firstDependent } from '../../stats/small-matrices.ts';
import { listOf, plural } from '../../../common/wording.ts';
import {
  distinct,
  groupVariable,
  isNumeric,
  pick,
  type Cohort,
  type Variable,
  type VariableReader,
} from './variables.ts';

export const PREDICTORS = {
  type: 'variables',
  label: 'Predictors',
  help: 'Columns or symbols, each adjusted for the others. Two or more chosen groups are a predictor too, with the first as the reference.',
} as const satisfies Parameter;

const MOST_TERMS = 100;
const CASES_PER_TERM = 10;

export interface Term {
  name: string;
  predictor: Variable;
  /** Standardised, which keeps the fit well conditioned. */
  values: Float64Array;
  centre: number;
  spread: number;
}

export async function predictorsOf(
  cohort: Cohort,
  chosen: string,
  reader: VariableReader,
  outcomes: string[],
): Promise<Variable[]> {
  const variables = await reader.all(chosen);
  const circular = variables.find(({ name }) => outcomes.includes(name));
  if (circular)
    refuse(
      `“${circular.name}” is the outcome, so it cannot be a predictor too. Remove it from the predictors.`,
    );
  return cohort.groups.length > 1 ? [groupVariable(cohort), ...variables] : variables;
}

export function listPredictors(predictors: readonly Variable[]): string {
  return listOf(
    predictors.map(({ label }) => label),
    Infinity,
  );
}

/** A number is one term. A category has one for each level against its first. */
export function termsOf(predictors: readonly Variable[], cases: readonly number[]): Term[] {
  if (cases.length < 3)
    refuse(
      `Only ${plural(cases.length, 'sample has', 'samples have')} every value that the model needs. Remove the variables with many missing values.`,
    );
  const terms = predictors.flatMap((predictor) => {
    const { label, levels } = predictor;
    const raw = pick(predictor.values, cases);
    const [first, ...others] = distinct(raw);
    if (others.length === 0)
      refuse(
        `“${label}” is the same for all ${plural(cases.length, 'sample')} in the model, so it explains nothing. Remove it.`,
      );
    const term = (name: string, values: Float64Array): Term => {
      const [centre, spread] = [mean(values), standardDeviation(values)];
      return { name, predictor, centre, spread, values: values.map((value) => (value - centre) / spread) };
    };
    if (isNumeric(predictor)) return [term(label, raw)];
    if (others.length > MOST_TERMS)
      refuse(
        `“${label}” has ${plural(others.length + 1, 'different value')}, too many for categories. Remove it.`,
      );
    return others.map((level) =>
      term(
        `${label}: ${levels[level]} against ${levels[first]}`,
        raw.map((value) => Number(value === level)),
      ),
    );
  });
  if (terms.length > Math.min(MOST_TERMS, cases.length - 2))
    refuse(
      `The model has ${plural(terms.length, 'term')}, too many for ${plural(cases.length, 'sample')}. Remove some predictors.`,
    );
  const dependent = firstDependent(crossProducts(terms.map(({ values }) => values)));
  if (dependent >= 0)
    refuse(
      `“${terms[dependent].name}” follows from the predictors before it, so their effects cannot be told apart. Remove one of them.`,
    );
  return terms;
}

export function requirePredictors(predictors: readonly Variable[]): void {
  if (predictors.length === 0) refuse('Choose a predictor (--predictors), or two or more groups.');
}

/** The terms are the fit's last coefficients. */
export function requireConvergence(fit: ModelFit, terms: readonly Term[], outcome: string): void {
  if (fit.converged) return;
  const sizes = fit.coefficients.slice(-terms.length).map(Math.abs);
  const largest = Math.max(...sizes);
  const names = terms.filter((_, index) => !(sizes[index] < largest / 3)).map(({ name }) => `“${name}”`);
  refuse(
    `The model does not converge: ${listOf(names)} ${names.length === 1 ? 'separates' : 'separate'} ${outcome} perfectly, at least in part of the samples, so the effect has no finite estimate. Remove a predictor or merge its rare levels.`,
  );
}

export function thinNotes(count: number, noun: string, terms: number): Note[] {
  if (count >= CASES_PER_TERM * terms) return [];
  return [
    {
      level: 'warning',
      text: `The model has ${plural(terms, 'term')} for ${plural(count, noun)}. With fewer than ${CASES_PER_TERM} for each term, estimates and intervals are unreliable.`,
    },
  ];
}
