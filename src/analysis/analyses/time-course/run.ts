import type { Compute } from '../../../common/compute.ts';
import { joinSentences } from '../../../common/wording.ts';
import { defineAnalysis } from '../../base/analysis.ts';
import { COUNT_KERNELS } from '../../prepare/count-kernels.ts';
import { textsOf, type ModelRecord } from '../../results/result.ts';
import { explanationOf } from '../../shared/clinical/define.ts';
import { describeRanks, VariableReader } from '../../shared/clinical/variables.ts';
import { choosePairs } from '../../shared/several-groups/choose-pairs.ts';
import { FAMILY_CORRECTIONS } from '../../shared/several-groups/planned.ts';
import { KENWARD_ROGER_REFERENCE } from '../../stats/model/kenward-roger.ts';
import { definition, type TimeCourseInput } from './definition.ts';
import { figuresOf } from './figures.ts';
import { fitCourse } from './fit.ts';
import { courseOf } from './readings.ts';
import { approachOf, describeModel, methodsOf, notesOf, summaryOf } from './report.ts';
import { areaTables, effectsTable, meansTable, timeName, timesTable, type Analysed } from './tables.ts';

const QUESTIONS: Record<string, string> = {
  group: 'Do the groups differ, averaged over the times?',
  time: 'Do the values change with time, averaged over the groups?',
  interaction: 'Does the difference between the groups change with time?',
  times: 'Do these two groups differ at this time?',
  'area-pairs': 'Do the areas under these two groups’ fitted curves differ?',
};

async function analyse(
  input: TimeCourseInput,
  compute: Compute,
): Promise<Analysed & { reader: VariableReader }> {
  const reader = new VariableReader(input, compute);
  const course = await courseOf(input, reader);
  const pairs = choosePairs(course.groups, input.parameters)?.pairs ?? [];
  return {
    reader,
    course,
    pairs,
    fit: fitCourse(input, course),
    correction: input.parameters.pairCorrection,
  };
}

function recordOf({ course, fit, pairs }: Analysed): ModelRecord {
  return {
    outcomes: course.outcomes,
    timeColumn: course.time?.name ?? '',
    subject: course.subject?.name ?? '',
    levels: course.levels,
    times: course.times.map(String),
    isEven: course.isEven,
    knots: course.knots.map(String),
    terms: course.terms.map(({ name }) => name),
    categories: course.terms.filter(({ isCategory }) => isCategory).map(({ name }) => name),
    ranks: course.measures[0].levels.slice(0, course.measures[0].ranked),
    logged: fit.logged,
    variation: fit.variation,
    byGroup: fit.isByGroup,
    pairs: pairs.map(({ a, b }) => `${a + 1} ${b + 1}`),
  };
}

export const timeCourse = defineAnalysis({
  definition,
  kernels: COUNT_KERNELS,
  readsOnlyVariables: true,

  async run(input, compute) {
    const analysed = await analyse(input, compute);
    const { course, fit, pairs, correction, reader } = analysed;
    const effects = effectsTable(analysed);
    const times = pairs.length > 0 ? timesTable(analysed) : undefined;
    const { notes = [], methods = '', references = [] } = reader.symbols ?? {};
    const remarks = [reader.describeUnprepared(), describeRanks(course.measures)].filter(Boolean);
    return {
      title: `${course.label} over time`,
      summary: summaryOf(analysed, effects),
      approach: approachOf(analysed),
      resolved: {
        outcome: course.outcomes.join('\n'),
        time: course.time?.name ?? '',
        growth: fit.logged ? 'ratios' : 'differences',
        variation: fit.variation,
        variances: fit.isByGroup ? 'own' : 'equal',
      },
      models: [recordOf(analysed)],
      tables: [effects, ...(times ? [times] : []), meansTable(analysed), ...areaTables(analysed)],
      figures: figuresOf(analysed, input.parameters.errorBars, effects, times),
      notes: [...notes, ...remarks.map((text) => ({ level: 'info' as const, text })), ...notesOf(analysed)],
      methods: joinSentences(methods, ...remarks, methodsOf(analysed)),
      references: [
        ...references,
        KENWARD_ROGER_REFERENCE,
        ...(times ? FAMILY_CORRECTIONS[correction].references : []),
      ],
    };
  },

  async explain(input, { table, row }, _output, compute) {
    const analysed = await analyse(input, compute);
    const { course, correction } = analysed;
    const cell = (key: string): string | undefined =>
      table.columns.some((one) => one.key === key) ? textsOf(table, key)[row] : undefined;
    const term = cell('term');
    const lists = Map.groupBy(
      course.readings,
      ({ group, time }) => `${course.groups[group].name}, ${timeName(course, time)}`,
    );
    const values = Array.from(lists, ([name, own]) => {
      const byPlace = new Float64Array(input.columns.length);
      for (const { places, value } of own) byPlace[places[0]] = value;
      return { name, places: own.map(({ places }) => places[0]), values: byPlace };
    });
    const test = joinSentences(
      QUESTIONS[term ?? table.id],
      describeModel(analysed),
      !term &&
        `The p-value is two-sided, with ${FAMILY_CORRECTIONS[correction].name} for the other rows of this table.`,
    );
    return explanationOf(input, table, row, {
      values,
      test,
      leftOutFor: 'a value is missing, or it was averaged with a replicate',
    });
  },
});
