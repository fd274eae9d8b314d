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
  requireConvergence,
  requirePredictors,
  modelTerms,
  slopeNotes,
  describeCodes,
  thinNotes,
} from '../../shared/clinical/model.ts';
import { checkCases, outcomeStrata, withoutVariable } from '../../shared/clinical/cases.ts';
import { eventsOf } from '../../shared/clinical/events.ts';
import { CHI_SQUARED, column, EVENTS, N } from '../../results/columns.ts';
import { tableOf } from '../../results/table.ts';
import { completeCases, pick, type VariableReader } from '../../shared/clinical/variables.ts';
import { refuse } from '../../../common/errors.ts';
import { sum } from '../../stats/descriptives.ts';
import { chiSquaredUpperTail } from '../../stats/distributions.ts';
import { logisticFit } from '../../stats/regression.ts';
import { plural } from '../../../common/wording.ts';
import { checkOmitted } from '../../shared/clinical/omitted.ts';
import { definition } from './definition.ts';

const ODDS_RATIO: EffectKind = { key: 'odds_ratio', label: 'Odds ratio', ratios: true };
const MODEL_COLUMNS = [N, EVENTS, column('aic', 'AIC'), ...CHI_SQUARED];

async function analyse(input: InputOf<typeof definition>, reader: VariableReader): Promise<Finding> {
  const { parameters } = input;
  const variable = await reader.one(parameters.outcome);
  const outcome = eventsOf(variable, parameters.eventValue, true);
  const { events: values, meaning, notes } = outcome;
  const predictors = await predictorsOf(input, parameters.predictors, reader, [parameters.outcome]);
  requirePredictors(predictors);
  const cases = completeCases([values, ...predictors.map((predictor) => predictor.values)]);
  const caseNotes = checkCases(input, cases, {
    variables: [variable, ...predictors],
    strata: outcomeStrata(outcome),
    remedies: (culprit) => withoutVariable('predictors', parameters.predictors, culprit),
  });
  const terms = modelTerms(input, predictors, cases);
  const omitted = checkOmitted(input, terms, cases, [variable.name]);
  const y = pick(values, cases);
  const [n, events] = [y.length, sum(y)];
  if (events === 0 || events === n)
    refuse(
      `${events === 0 ? 'Nobody' : 'Everybody'} has the event (${meaning}), so there are no odds to compare. Check the outcome and its value.`,
    );
  const fit = logisticFit(
    y,
    terms.map((term) => term.values),
  );
  requireConvergence(fit, terms, 'the two outcomes');
  const effects = effectsOf(fit, terms, Infinity, true);
  const statistic =
    2 * (fit.logLikelihood - events * Math.log(events / n) - (n - events) * Math.log1p(-events / n));
  const df = terms.length;
  const title = `Logistic regression of ${meaning}`;
  const model = `${title} on ${listPredictors(predictors)}, in ${plural(n, 'sample')} with ${plural(events, 'event')}.`;
  return {
    title,
    summary: describeEffect(effects[0], ODDS_RATIO),
    tables: [
      effectsTable([interceptOf(fit, terms, Infinity, true), ...effects], ODDS_RATIO),
      tableOf('model', 'Model', MODEL_COLUMNS, [
        {
          n,
          events,
          statistic,
          df,
          aic: 2 * (df + 1 - fit.logLikelihood),
          p: chiSquaredUpperTail(statistic, df),
        },
      ]),
    ],
    figures: [forestOf(effects, ODDS_RATIO, title, model)],
    notes: [
      ...notes,
      ...slopeNotes(predictors),
      ...omitted,
      ...thinNotes(Math.min(events, n - events), 'rarer outcome', df),
      ...caseNotes,
    ],
    methods: `${model}${describeCodes(predictors)} It was fitted by maximum likelihood; odds ratios have Wald 95% confidence intervals and two-sided p-values.`,
    references: [],
    behind: ({ id }) => ({
      values: [{ name: meaning, places: cases, values }],
      test:
        id === 'model'
          ? 'The likelihood-ratio test asks whether all the predictors together fit better than none.'
          : 'The Wald test divides the logarithm of the odds ratio by its standard error, and refers that z to the normal distribution.',
    }),
  };
}

export const logisticRegression = defineClinical(definition, analyse);
