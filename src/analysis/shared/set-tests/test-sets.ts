/** Tests gene sets on the samples, with any linear model and contrast. */
import type { AnyKernel, Compute } from '../../../common/compute.ts';
import { joinSentences, listOf, plural } from '../../../common/wording.ts';
import { createMatrix, type Matrix } from '../../../study/dataset.ts';
import type { RowSource } from '../../prepare/read-rows.ts';
import type { Contrast } from '../../stats/model/contrasts.ts';
import type { Design } from '../../stats/model/linear-model.ts';
import { fitModel, type ModelFit } from '../model/fit.ts';
import { hasOwnSlopes, OWN_SLOPES_REFERENCE } from '../model/own-slopes.ts';
import type { Question } from '../model/question.ts';
import { reportModel } from '../model/report.ts';
import { resolveModel, type Model } from '../model/resolve.ts';
import { SLOPE_KERNELS, testSlopes, withOwnSlopes } from '../model/slopes.ts';
import { weightsOfUnits } from '../model/spread.ts';
import { testContrast, type ContrastTests } from '../model/tests.ts';
import { suitsModeration } from '../model/values.ts';
import {
  judgeSets,
  testedGenes,
  type Account,
  type Named,
  type SetTests,
  type TestedContrast,
  type TestedGenes,
} from './judge-sets.ts';
import { listsOf, standardiseKernel, testScoresKernel } from './kernels.ts';
import type { SetTestInput, SetTestOptions } from './parameters.ts';
import { designWithout } from './score-test.ts';

export const SET_TEST_KERNELS: readonly AnyKernel[] = [...SLOPE_KERNELS, standardiseKernel, testScoresKernel];

export interface NamedContrast extends Named {
  weights: Contrast;
  /** Of a slope: what it runs along, as the label of an axis. */
  axis?: string;
  /** Of a slope along a symbol: its row, which would be its own best match and so is in no set. */
  alongRow?: number;
}

/** The genes that every contrast could test. */
export interface Fitted extends TestedGenes {
  model: Model;
  fit: ModelFit;
  tests: ContrastTests[];
}

export function resolveSetModel(input: SetTestInput, question: Question, compute: Compute): Promise<Model> {
  return resolveModel(input, question, suitsModeration(input.dataset) ? 'recommended' : 'ordinary', compute);
}

async function testSymbols(
  model: Model,
  contrasts: readonly NamedContrast[],
  compute: Compute,
): Promise<Pick<Fitted, 'fit' | 'tests'>> {
  if (model.predictor) {
    const slopes = await testSlopes(model, compute);
    return { fit: slopes.fit, tests: [slopes] };
  }
  const weights = contrasts.map((contrast) => contrast.weights);
  const fit = await withOwnSlopes(model, await fitModel(model, weights, compute), compute);
  const tests: ContrastTests[] = [];
  for (const index of contrasts.keys()) tests.push(await testContrast(fit, index, compute));
  return { fit, tests };
}

export async function fitGenes(
  model: Model,
  contrasts: readonly NamedContrast[],
  options: SetTestOptions,
  compute: Compute,
): Promise<Fitted> {
  const { fit, tests } = await testSymbols(model, contrasts, compute);
  const isTested = (row: number): boolean =>
    row !== contrasts[0].alongRow && tests.every(({ p }) => p[row] >= 0);
  return { model, fit, tests, ...testedGenes(model.input, isTested, options) };
}

/** Genes by units: what `design` leaves of each, over its spread. `columns` has each unit's column of the source. */
export async function standardiseAbout(
  values: { source: RowSource; columns: Int32Array; design: Design },
  rowsOfGene: readonly number[][],
  compute: Compute,
): Promise<Matrix> {
  const target = createMatrix(rowsOfGene.length, values.columns.length);
  target.values.fill(0);
  const input = { ...values, target, rowsOfGene: listsOf(rowsOfGene) };
  await compute.run(standardiseKernel, input, { count: target.rows, label: 'Scaling genes' });
  return target;
}

export function standardiseGenes(
  { source, units, design }: Model,
  rowsOfGene: readonly number[][],
  contrast: Contrast,
  compute: Compute,
): Promise<Matrix> {
  const columns = Int32Array.from(units.columns);
  return standardiseAbout({ source, columns, design: designWithout(design, contrast) }, rowsOfGene, compute);
}

export function describeUnits({ units: { groups, columns }, pooling }: Model): string {
  if (groups.length === 0)
    return `${plural(columns.length, 'sample')}${pooling ? ' (after pooling replicates)' : ''}`;
  return listOf(
    groups.map(({ name, members }) => `${name} (n = ${members.length})`),
    Infinity,
  );
}

function effectLabelOf({ logged, crossed, predictor }: Model, contrasts: number): string {
  if (predictor) return logged ? 'Mean log2 slope' : 'Mean slope';
  const isInteraction = crossed && contrasts === 1;
  if (!logged) return isInteraction ? 'Mean interaction' : 'Mean difference';
  return isInteraction ? 'Mean difference in log2 fold change' : 'Mean log2 fold change';
}

/** In three conditions or more, some changes may vary more than others, and one error for all is too small for those. */
function isJudgedBySubject(model: Model): boolean {
  const { predictor, subjects, subjectOf } = model;
  if (predictor) return hasOwnSlopes(model);
  return (
    subjects !== 'independent' &&
    [...Map.groupBy(subjectOf, (subject) => subject).values()].some(({ length }) => length > 2)
  );
}

function accountOf({ model, fit }: Fitted, contrasts: number): Account {
  const { preparation } = model;
  const told = reportModel(model, fit);
  const bySubject = isJudgedBySubject(model);
  return {
    samples: describeUnits(model),
    effectLabel: effectLabelOf(model, contrasts),
    prepared: preparation.methods,
    tested: joinSentences(
      told.methods,
      'Each gene was standardised about the model without the contrast, a sample’s score for a set was the mean over its genes, and the scores were tested in the same design: the standardised-sum test (Läuter 1996), which allows for any correlation between genes.',
      bySubject &&
        'The scores’ errors and degrees of freedom were cluster-robust by subject (Bell and McCaffrey 2002).',
      model.subjects === 'random' &&
        !bySubject &&
        'The scores’ contrast was estimated by ordinary least squares, and its error from their mean squares within and between subjects.',
    ),
    leftOut: told.leftOut,
    approach: told.approach.slice(1),
    resolved: told.resolved,
    models: [{ ...told.record, ofSets: true, bySubject }],
    notes: [...told.notes, ...preparation.notes],
    references: [
      ...new Set([
        ...preparation.references,
        ...told.references,
        ...(bySubject ? [OWN_SLOPES_REFERENCE] : []),
      ]),
    ],
  };
}

/** Each contrast is corrected over its own sets. */
export async function testSets(
  model: Model,
  named: readonly NamedContrast[],
  options: SetTestOptions,
  compute: Compute,
): Promise<SetTests & Fitted> {
  const fitted = await fitGenes(model, named, options, compute);
  const { fit, universe, rowsOfGene, tests } = fitted;
  const scoring = {
    sets: listsOf(universe.terms.map(({ genes }) => genes)),
    design: model.design,
    weights: weightsOfUnits(model, fit.groupVariances) ?? new Float64Array(model.groupOf.length).fill(1),
    bySubject: isJudgedBySubject(model),
  };
  const job = { count: universe.terms.length, label: 'Testing gene sets' };
  const contrasts: TestedContrast[] = [];
  for (const [index, { name, where, weights: contrast }] of named.entries()) {
    const standardised = await standardiseGenes(model, rowsOfGene, contrast, compute);
    const changes = await compute.run(testScoresKernel, { ...scoring, contrast, standardised }, job);
    contrasts.push({ name, where, ...judgeSets(fitted, tests[index], changes.flat(), options) });
  }
  return { ...fitted, options, contrasts, account: accountOf(fitted, named.length) };
}
