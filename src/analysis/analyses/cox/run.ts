import type { InputOf } from '../../base/analysis.ts';
import { coxModelOf, HAZARD_RATIO } from '../../shared/clinical/cox-model.ts';
import { defineClinical, type Finding } from '../../shared/clinical/define.ts';
import { describeEffect, effectsOf, effectsTable, forestOf } from '../../shared/clinical/effects.ts';
import {
  describeCodes,
  listPredictors,
  requireConvergence,
  requirePredictors,
  thinNotes,
} from '../../shared/clinical/model.ts';
import { REFERENCES } from '../../shared/clinical/references.ts';
import { CHI_SQUARED, column, EVENTS, N } from '../../results/columns.ts';
import { tableOf } from '../../results/table.ts';
import type { VariableReader } from '../../shared/clinical/variables.ts';
import { SIGNIFICANCE } from '../../results/significance.ts';
import { coxFit, proportionalHazards } from '../../stats/cox.ts';
import { chiSquaredUpperTail } from '../../stats/distributions.ts';
import { listOf, plural } from '../../../common/wording.ts';
import { checkOmitted } from '../../shared/clinical/omitted.ts';
import { namesIn } from '../../base/variable-names.ts';
import { definition } from './definition.ts';

const TESTS: Record<string, string> = {
  effects:
    'The Wald test divides the logarithm of the hazard ratio by its standard error, and refers that z to the normal distribution.',
  model: 'The likelihood-ratio test asks whether all the predictors together fit better than none.',
  'proportional-hazards':
    'This score test asks whether the effect drifts with time. A small p means that one hazard ratio does not describe the whole follow-up.',
};

async function analyse(input: InputOf<typeof definition>, reader: VariableReader): Promise<Finding> {
  const { followUp, predictors, cases, terms, data, events, notes } = await coxModelOf(
    input,
    'predictors',
    reader,
  );
  requirePredictors(predictors);
  const omitted = checkOmitted(input, terms, cases, [
    ...namesIn(input.parameters.time),
    input.parameters.event,
  ]);
  const fit = coxFit(data);
  requireConvergence(fit, terms, 'those who had the event from those who had not yet');
  const effects = effectsOf(fit, terms, Infinity, true);
  const statistic = 2 * (fit.logLikelihood - fit.nullLogLikelihood);
  const all = [...terms.keys()];
  const sets = [
    ...predictors.map((predictor) => all.filter((index) => terms[index].predictor === predictor)),
    all,
  ];
  const checks = proportionalHazards(data, fit, sets).map((test, index) => ({
    ...test,
    term: predictors.at(index)?.label ?? 'All predictors',
  }));
  const drifting = checks
    .slice(0, -1)
    .filter(({ p }) => p < SIGNIFICANCE)
    .map(({ term }) => term);
  const model = `Cox regression of the time to the event (${followUp.statement}) on ${listPredictors(predictors)}, in ${plural(cases.length, 'subject')} with ${plural(events, 'event')}.`;
  return {
    title: 'Cox regression',
    summary: describeEffect(effects[0], HAZARD_RATIO).replace(/\.$/, () => `; ${followUp.statement}.`),
    tables: [
      effectsTable(effects, HAZARD_RATIO),
      tableOf(
        'model',
        'Model',
        [N, EVENTS, ...CHI_SQUARED],
        [
          {
            n: cases.length,
            events,
            statistic,
            df: terms.length,
            p: chiSquaredUpperTail(statistic, terms.length),
          },
        ],
      ),
      tableOf(
        'proportional-hazards',
        'Proportional hazards',
        [column('term', 'Predictor', 'text'), ...CHI_SQUARED],
        checks,
      ),
    ],
    figures: [{ ...forestOf(effects, HAZARD_RATIO, 'Cox regression', model), subtitle: followUp.statement }],
    notes: [
      ...notes,
      ...omitted,
      ...thinNotes(events, 'event', terms.length),
      ...(drifting.length > 0
        ? [
            {
              level: 'warning' as const,
              text: `The effect of ${listOf(drifting)} seems to change with time (p < ${SIGNIFICANCE}), so its hazard ratio is an average over the follow-up. Look at the survival curves.`,
            },
          ]
        : []),
    ],
    methods: `${model}${followUp.joining}${describeCodes(predictors)} Ties were handled by Efron’s method. Hazard ratios have Wald 95% confidence intervals and two-sided p-values. Proportional hazards were checked with the score test of Grambsch and Therneau, on Kaplan-Meier time.`,
    references: [REFERENCES.cox, REFERENCES.efron, REFERENCES.proportionalHazards],
    behind: ({ id }) => ({
      values: [
        { name: followUp.timeLabel, places: cases, values: followUp.times },
        { name: followUp.meaning, places: cases, values: followUp.events },
      ],
      test: TESTS[id],
    }),
  };
}

export const cox = defineClinical(definition, analyse);
