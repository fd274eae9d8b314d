import type { InputOf } from '../../base/analysis.ts';
import { defineClinical, type Finding } from '../../shared/clinical/define.ts';
import { checkCases } from '../../shared/clinical/cases.ts';
import { followUpOf } from '../../shared/clinical/outcome.ts';
import { REFERENCES } from '../../shared/clinical/references.ts';
import { survivalFigure, survivalOf, type Survival } from '../../shared/clinical/survival-curves.ts';
import { column, EVENTS, LIMITS, N, P } from '../../results/columns.ts';
import { tableOf } from '../../results/table.ts';
import type { VariableReader } from '../../shared/clinical/variables.ts';
import type { Note, Table } from '../../results/result.ts';
import { sum } from '../../stats/descriptives.ts';
import { medianTime } from '../../stats/kaplan-meier.ts';
import { formatNumber, listOf, pEquals, plural } from '../../../common/wording.ts';
import { definition } from './definition.ts';

const GROUP = column('group', 'Group', 'text');
const MEDIAN = { ...column('median', 'Median time'), help: 'Empty where the curve never falls to one half.' };

function tablesOf({ arms, test }: Survival): Table[] {
  const rows = arms.map(({ name, places, events, steps }, index) => ({
    ...{ group: name, n: places.length, events, p: test.p },
    median: medianTime(steps, 'survival'),
    lower: medianTime(steps, 'lower'),
    upper: medianTime(steps, 'upper'),
    expected: test.expected[index],
  }));
  return [
    tableOf('survival', 'Groups', [GROUP, N, EVENTS, MEDIAN, { ...P, label: 'Log-rank p' }], rows),
    tableOf(
      'medians',
      'Medians',
      [GROUP, MEDIAN, ...LIMITS, EVENTS, column('expected', 'Expected events')],
      rows,
    ),
    tableOf(
      'curves',
      'Curves',
      [
        GROUP,
        column('time', 'Time'),
        column('at_risk', 'At risk', 'integer'),
        EVENTS,
        column('censored', 'Censored', 'integer'),
        column('survival', 'Survival'),
        ...LIMITS,
      ],
      arms.flatMap(({ name, steps }) =>
        steps.map((step) => ({ ...step, group: name, at_risk: step.atRisk })),
      ),
    ),
  ];
}

function testNotes({ arms, test }: Survival, events: number): Note[] {
  const warn = (text: string): Note[] => [{ level: 'warning', text }];
  if (events === 0)
    return warn(
      'Nobody had the event, so there is no median and no test. Check the event column and its value.',
    );
  if (arms.length < 2) return [];
  if (Number.isNaN(test.p))
    return warn('There is no log-rank test: it needs an event while two groups are under follow-up.');
  const thin = arms.filter((_, index) => test.expected[index] < 5).map(({ name }) => name);
  return thin.length > 0
    ? warn(`Fewer than 5 events are expected in ${listOf(thin)}, so the log-rank p is only approximate.`)
    : [];
}

async function analyse(input: InputOf<typeof definition>, reader: VariableReader): Promise<Finding> {
  const followUp = await followUpOf(input, reader);
  const marker = (await reader.all(input.parameters.marker)).at(0);
  const survival = survivalOf(input, followUp, marker);
  const { arms, cases, test, split } = survival;
  const { needs, statement } = followUp;
  const caseNotes = checkCases(input, cases, {
    ...needs,
    variables: [...needs.variables, ...(marker ? [marker] : [])],
  });
  const events = sum(arms.map((arm) => arm.events));
  const isTested = !Number.isNaN(test.p);
  const title = marker ? `Survival by ${marker.label}` : arms.length > 1 ? 'Survival by group' : 'Survival';
  const medians = arms
    .filter(({ places }) => places.length > 0)
    .map(({ name, steps }) => `${formatNumber(medianTime(steps, 'survival')) || 'not reached'} in ${name}`);
  return {
    title,
    summary: `The median time to the event is ${listOf(medians)}${isTested ? ` (log-rank ${pEquals(test.p)})` : ''}; ${statement}.`,
    tables: tablesOf(survival),
    figures: [survivalFigure(survival, followUp, title, input.parameters.bands)],
    notes: [...followUp.notes, ...testNotes(survival, events), ...caseNotes],
    methods: `Time to the event (${statement}) was estimated by the Kaplan-Meier method in ${plural(cases.length, 'subject')} with ${plural(events, 'event')}, with 95% confidence intervals from Greenwood’s variance on the log scale.${followUp.joining}${split}${isTested ? ` The curves were compared with the log-rank test (χ² = ${formatNumber(test.statistic)}, ${test.df} df).` : ''}`,
    references: [REFERENCES.kaplanMeier, ...(isTested ? [REFERENCES.logRank] : [])],
    behind: () => ({
      values: arms.map(({ name, places }) => ({
        name: `${name}: ${followUp.timeLabel}`,
        places,
        values: followUp.times,
      })),
      test: `The log-rank test compares each group’s events with those expected if everyone still followed had the same risk: ${listOf(
        arms.map(
          ({ name, events: seen }, index) =>
            `${seen} against ${formatNumber(test.expected[index], 3)} in ${name}`,
        ),
        Infinity,
      )}. Its one p-value is for all the groups together.`,
    }),
  };
}

export const survival = defineClinical(definition, analyse);
