import type { InputOf } from '../../base/analysis.ts';
import { defineClinical, type Finding } from '../../shared/clinical/define.ts';
import {
  describeEffect,
  effectsOf,
  effectsTable,
  forestOf,
  interceptOf,
  type EffectKind,
} from '../../shared/clinical/effects.ts';
import {
  listPredictors,
  predictorsOf,
  requirePredictors,
  modelTerms,
  slopeNotes,
  describeCodes,
  thinNotes,
} from '../../shared/clinical/model.ts';
import { checkCases, withoutVariable } from '../../shared/clinical/cases.ts';
import { column, N, P } from '../../results/columns.ts';
import { tableOf } from '../../results/table.ts';
import { completeCases, pick, scoresOf, type VariableReader } from '../../shared/clinical/variables.ts';
import { colourAt } from '../../../common/colours.ts';
import { refuse } from '../../../common/errors.ts';
import { variance } from '../../stats/descriptives.ts';
import { fUpperTail } from '../../stats/distributions.ts';
import { leastSquares } from '../../stats/regression.ts';
import { plural } from '../../../common/wording.ts';
import { checkOmitted } from '../../shared/clinical/omitted.ts';
import { definition } from './definition.ts';

const COEFFICIENT: EffectKind = { key: 'coefficient', label: 'Coefficient', ratios: false };
const MODEL_COLUMNS = [
  N,
  column('r_squared', 'R²'),
  column('r_squared_adj', 'Adjusted R²'),
  column('sigma', 'Residual SD'),
  column('statistic', 'F'),
  column('df', 'Residual df', 'integer'),
  P,
];

async function analyse(input: InputOf<typeof definition>, reader: VariableReader): Promise<Finding> {
  const outcome = await reader.one(input.parameters.outcome);
  const predictors = await predictorsOf(input, input.parameters.predictors, reader, [outcome.name]);
  requirePredictors(predictors);
  const values = scoresOf(outcome);
  const cases = completeCases([values, ...predictors.map((predictor) => predictor.values)]);
  const caseNotes = checkCases(input, cases, {
    variables: [outcome, ...predictors],
    remedies: (culprit) => withoutVariable('predictors', input.parameters.predictors, culprit),
  });
  const terms = modelTerms(input, predictors, cases);
  const omitted = checkOmitted(input, terms, cases, [outcome.name]);
  const y = pick(values, cases);
  const fit = leastSquares(
    y,
    terms.map((term) => term.values),
  );
  const { residualSquares, df, fitted } = fit;
  const total = variance(y) * (y.length - 1);
  if (!(residualSquares > 1e-20 * total))
    refuse(
      `“${outcome.label}” does not vary, or follows exactly from the predictors, so there is nothing to test. Choose another outcome, or remove a predictor.`,
    );
  const effects = effectsOf(fit, terms, df, false);
  const statistic = (total - residualSquares) / terms.length / (residualSquares / df);
  const title = `Linear regression of ${outcome.label}`;
  const model = `${title} on ${listPredictors(predictors)}, in ${plural(cases.length, 'sample')}.`;
  return {
    title,
    summary: describeEffect(effects[0], COEFFICIENT),
    tables: [
      effectsTable([interceptOf(fit, terms, df, false), ...effects], COEFFICIENT),
      tableOf('model', 'Model', MODEL_COLUMNS, [
        {
          n: y.length,
          statistic,
          df,
          r_squared: 1 - residualSquares / total,
          r_squared_adj: 1 - residualSquares / df / variance(y),
          sigma: Math.sqrt(residualSquares / df),
          p: fUpperTail(Math.max(0, statistic), terms.length, df),
        },
      ]),
    ],
    figures: [
      forestOf(effects, COEFFICIENT, title, model),
      {
        kind: 'scatter',
        id: 'residuals',
        name: 'Residuals',
        title,
        legend: `${model} Each point is a sample. A curve or a funnel in the residuals means that the model does not suit the data.`,
        xLabel: `Fitted ${outcome.label}`,
        yLabel: 'Residual',
        pointsAre: 'sample',
        names: cases.map((place) => input.samples.ids[input.columns[place]]),
        x: fitted,
        y: y.map((value, index) => value - fitted[index]),
        series: [{ name: 'Samples', colour: colourAt(0) }],
        seriesOf: new Uint8Array(y.length),
        guides: [{ axis: 'y', value: 0 }],
      },
    ],
    notes: [
      ...slopeNotes(predictors),
      ...omitted,
      ...thinNotes(y.length, 'sample', terms.length),
      ...caseNotes,
    ],
    methods: `${model}${describeCodes(predictors)} It was fitted by least squares; coefficients have 95% confidence intervals and two-sided p-values from the t distribution with ${df} degrees of freedom.`,
    references: [],
    scored: [outcome],
    behind: ({ id }) => ({
      values: [{ name: outcome.label, places: cases, values }],
      test:
        id === 'model'
          ? 'The F test asks whether all the predictors together explain more than chance would.'
          : `The coefficient is divided by its standard error, and referred to the t distribution with ${df} degrees of freedom.`,
    }),
  };
}

export const linearRegression = defineClinical(definition, analyse);
