import { defineAnalysis } from '../../base/analysis.ts';
import type { Compute } from '../../../common/compute.ts';
import { coursesIn } from '../../shared/model/courses.ts';
import { sphericityMethods, sphericityReferences, sphericitySteps } from '../../shared/model/sphericity.ts';
import { areFewSymbols } from '../../shared/model/spread.ts';
import { describeFormula, describePooling, reportModel } from '../../shared/model/report.ts';
import type { Model } from '../../shared/model/resolve.ts';
import { countPresentKernel } from '../../shared/model/count-present.ts';
import { joinFields } from '../../results/fields.ts';
import { symbolRow } from '../../../study/lookup.ts';
import { describeTop } from '../../shared/plot-symbol.ts';
import { numbersOf, type Note, type Table } from '../../results/result.ts';
import { normalityStep, spreadStep } from '../../shared/several-groups/checks.ts';
import { stateF } from '../../shared/several-groups/common-fields.ts';
import { bracketsOf, ONE_WAY_KERNELS, oneWayTables } from '../../shared/several-groups/one-way-analysis.ts';
import { takingSummaries, type TestOfMeans } from '../../shared/sheet/summaries.ts';
import { explainRow, oneWaySteps } from '../../shared/several-groups/explain.ts';
import { boxPlots, pHistograms, topRows, topSubtitle } from '../../shared/several-groups/figures.ts';
import { untestedNotes, withFilterReasons } from '../../shared/several-groups/reasons.ts';
import {
  correctionMethods,
  correctionStep,
  hitsOf,
  listGroups,
  pairsMethods,
} from '../../shared/several-groups/report.ts';
import { withAdjusted } from '../../shared/several-groups/tables.ts';
import { correctionReferences, countTested } from '../../results/significance.ts';
import { formatCount, joinSentences, listOf, pEquals, plural } from '../../../common/wording.ts';
import { definition, type TwoWayInput } from './definition.ts';
import { resolveTwoWay, testInModel, type Tested } from './modelled.ts';
import { crossGroups, type Crossed } from './design.ts';
import { reasonColumn, symbolColumn } from '../../results/columns.ts';
import { tableOf } from '../../results/table.ts';
import { effectsOf, fieldsOf, twoWayKernel } from './kernel.ts';
import { UNEQUAL_CELLS_REFERENCE } from '../../stats/two-way-unequal.ts';
import { crossedFigure } from './figure.ts';
import { describeErrors, planWithin, WITHIN_ID } from './within.ts';

const REFERENCE =
  'Yates F (1934). The analysis of multiple classifications with unequal numbers in the different classes. Journal of the American Statistical Association 29, 51–66.';

function leftOutSentence({ leftOut }: Crossed, most: number): string {
  if (leftOut.length === 0) return '';
  const samples = leftOut.map(({ sample }) => sample);
  return `${plural(samples.length, 'sample was', 'samples were')} ${leftOut[0].reason}, and left out: ${listOf(samples, most)}.`;
}

function designNotes(crossed: Crossed, interactions: number): Note[] {
  const notes: Note[] = [];
  if (crossed.leftOut.length > 0) notes.push({ level: 'warning', text: leftOutSentence(crossed, 8) });
  if (interactions > 0)
    notes.push({
      level: 'info',
      text: `Where the interaction is significant, the effect of the groups depends on ${crossed.input.parameters.factor}, and the two main effects are only averages. Look at the symbol’s plot.`,
    });
  return notes;
}

/** The groups, with one member for each subject. */
function ofSubjects({ units, groupOf, subjectOf }: Model): Model['units']['groups'] {
  return units.groups.map((group, index) => ({
    ...group,
    members: [...new Set(subjectOf.filter((_, unit) => groupOf[unit] === index))],
  }));
}

interface Plan extends Crossed {
  model: Model;
  /** The same, with a group for each combination. */
  ofCells: Model;
}

async function planOf(whole: TwoWayInput, compute: Compute): Promise<Plan> {
  const { input, leftOut } = crossGroups(whole);
  const model = await resolveTwoWay(input, compute);
  const crossed = crossGroups({ ...input, ...model.units });
  return { ...crossed, leftOut, model, ofCells: { ...model, units: crossed.byCell } };
}

async function testAll(
  { model, members, input }: Plan,
  compute: Compute,
): Promise<Tested & { unpooled?: string[] }> {
  const { factor, cellVariances } = input.parameters;
  if (model.method !== 'plain') return testInModel(model, factor, compute);
  const job = { count: model.source.matrix.rows, label: 'Testing symbols' };
  const variances =
    cellVariances === 'auto' && !(input.design && areFewSymbols(model)) ? 'equal' : cellVariances;
  const ranges = await compute.run(twoWayKernel, { source: model.source, members, variances }, job);
  const areOwn = ranges.flatMap((range) => range.areOwn);
  const numbers = ranges.map((range) => range.numbers);
  return {
    numbers: joinFields(fieldsOf(factor), numbers),
    reasons: ranges.flatMap((range) => range.reasons),
    unpooled: input.dataset.symbols.filter((_, row) => areOwn[row]),
  };
}

const analysis: TestOfMeans<TwoWayInput> = {
  kernels: [...new Set([...ONE_WAY_KERNELS, countPresentKernel, twoWayKernel])],

  async run(whole, compute) {
    const crossed = await planOf(whole, compute);
    const { input, byCell, levels, model, ofCells } = crossed;
    const { symbols } = input.dataset;
    const { factor, correct } = input.parameters;
    const prepared = model.preparation;
    const { numbers, fit, corrected, unpooled = [], ...tested } = await testAll(crossed, compute);
    const reasons = withFilterReasons(tested.reasons, prepared);
    const told = reportModel(model, fit);
    const sphericity = [...(corrected?.values() ?? [])].at(0);
    const repeated = effectsOf(factor).filter(({ key }) => corrected?.has(key));
    const countsSubjects = (coursesIn(model)?.shape[1] ?? 1) > 1;
    const table: Table = {
      ...tableOf('two-way-anova', 'Two-way ANOVA', [
        symbolColumn(symbols),
        ...withAdjusted(numbers, correct),
        reasonColumn(reasons),
      ]),
      sorting: { key: 'p_group' },
    };
    const compared = await planWithin(whole, compute);
    const ids = { symbols: 'cells', pairs: WITHIN_ID };
    const pairs = compared && (await oneWayTables(compared.plan, ids, correct, compute)).pairs;
    const effects = effectsOf(factor).map(({ key, name }) => ({
      key,
      name,
      p: numbersOf(table, `p_${key}`),
      hits: hitsOf(symbols, numbersOf(table, `p_adj_${key}`), correct),
    }));
    const [ofGroup, ofFactor, ofBoth] = effects.map(({ hits }) => formatCount(hits.all.length));
    const [{ p, hits }] = effects;
    const title = `Two-way ANOVA of group and ${factor}`;
    const tops = effects.flatMap(({ key, name, p, hits }) => {
      const rows = topRows(p, byCell.groups.length);
      const chosen = `${describeTop(rows)} for ${key === 'factor' ? name : `the ${key}`}`;
      const legend = `${chosen}, in ${listGroups(byCell.groups)}.`;
      const caption = {
        id: `top-${key}`,
        name: `Top: ${name}`,
        title,
        subtitle: topSubtitle(chosen, p, hits),
        legend,
      };
      return rows.length > 0 ? [boxPlots(ofCells, rows, caption)] : [];
    });
    return {
      title,
      summary: `Of ${plural(countTested(p), 'symbol')} tested, the group has an effect on ${ofGroup}, ${factor} on ${ofFactor}, and their interaction on ${ofBoth} (${hits.rule}).`,
      approach: [
        {
          text: `two-way ANOVA of the group and ${factor}${sphericity?.error ? ', each effect with its own error' : sphericity ? ', corrected for sphericity' : ''}`,
        },
        ...told.approach.slice(fit ? 1 : 0),
        ...(unpooled.length > 0
          ? [
              {
                text: `a variance for each combination in ${listOf(unpooled)}`,
                change: { label: 'Use one variance', parameters: { cellVariances: 'equal' } },
              },
            ]
          : []),
      ],
      resolved: { ...told.resolved, compare: compared?.compares ?? 'none' },
      models: [
        {
          ...told.record,
          ...(sphericity && { epsilon: 'own', repeated: repeated.map(({ key }) => key) }),
          ...(unpooled.length > 0 && { unpooled }),
        },
        ...(compared ? [{ ...compared.plan.told.record, levels }] : []),
      ],
      tables: [table, ...(pairs ? [pairs] : [])],
      figures: [...tops, ...pHistograms(title, effects)],
      notes: [
        ...designNotes(crossed, effects[2].hits.all.length),
        ...told.notes,
        ...prepared.notes,
        ...untestedNotes(reasons, prepared),
      ],
      hits: { ...hits, rule: `${hits.rule} for the group` },
      methods: joinSentences(
        prepared.methods,
        `We tested each symbol, on the values present, by two-way ANOVA of group, ${factor} (${listOf(levels, Infinity)}) and their interaction, with type III sums of squares (Yates 1934). The groups were ${listGroups(countsSubjects ? ofSubjects(model) : input.groups)}${countsSubjects ? ', where n counts subjects' : ''}. Effect sizes are partial η².`,
        told.methods,
        unpooled.length > 0 &&
          `For ${listOf(unpooled, 20)}, each combination kept its own variance (Brunner, Dette and Munk 1997)${input.parameters.cellVariances === 'auto' ? ', as they differed in size' : ''}.`,
        sphericity?.error && 'Each effect was tested against how the subjects differ in that effect.',
        sphericity &&
          sphericityMethods(
            sphericity,
            listOf(repeated.map(({ key, name }) => (key === 'factor' ? name : `the ${key}`))),
          ),
        correctionMethods(correct, p),
        correct !== 'none' && p.length > 1 && 'Each of the three effects was adjusted on its own.',
        compared && pairsMethods(compared.plan.test, correct, p.length),
        compared && describeErrors(compared),
        leftOutSentence(crossed, Infinity),
        told.leftOut,
      ),
      references: [
        ...prepared.references,
        REFERENCE,
        ...(unpooled.length > 0 ? [UNEQUAL_CELLS_REFERENCE] : []),
        ...(compared?.plan.test.postHoc.references ?? []),
        ...sphericityReferences(sphericity),
        ...correctionReferences(correct),
      ],
    };
  },

  async explain(whole, cell, _output, compute) {
    const { plan } = (cell.table.id === WITHIN_ID && (await planWithin(whole, compute))) || {};
    if (plan)
      return explainRow(plan.model, plan.told, cell, oneWaySteps(plan, cell, true, whole.parameters.correct));
    const { input, model, ofCells, leftOut } = await planOf(whole, compute);
    const { factor, correct } = input.parameters;
    const [{ key, name, of }] = effectsOf(factor).filter((effect) => cell.key.endsWith(`_${effect.key}`));
    const question = {
      first: `Do the groups differ, averaged with equal weight over the levels of ${factor}?`,
      second: `Do the levels of ${factor} differ, averaged with equal weight over the groups?`,
      interaction: `Does the difference between the groups depend on ${factor}?`,
    }[of];
    const isPlain = model.method === 'plain';
    const methods = joinSentences(
      model.preparation.methods,
      describePooling(model),
      !isPlain && `The symbol was fitted with ${describeFormula(model)}.`,
    );
    const explanation = explainRow(ofCells, { methods }, cell, (_values, byGroup) => {
      const keys = [`f_${key}`, `p_${key}`, `df_${key}`, isPlain ? 'df_within' : `df_error_${key}`];
      const [f, p, dfBetween, dfWithin] = keys.map((one) => numbersOf(cell.table, one)[cell.row]);
      const epsilons = cell.table.columns.find((column) => column.key === `epsilon_${key}`)?.values;
      return [
        ...sphericitySteps(Number(epsilons?.[cell.row] ?? 1), false),
        ...(isPlain
          ? [
              normalityStep(byGroup, 'If they are skewed, a log scale often helps.'),
              spreadStep(byGroup, 'That matters most where the combinations differ in size.'),
            ]
          : []),
        {
          title: `Two-way ANOVA: ${name}`,
          text: `${question} ${stateF({ f, p, dfBetween, dfWithin })}.`,
        },
        correctionStep(
          correct,
          numbersOf(cell.table, `p_${key}`),
          numbersOf(cell.table, `p_adj_${key}`)[cell.row],
          cell.row,
        ),
      ];
    });
    return { ...explanation, leftOut: [...explanation.leftOut, ...leftOut] };
  },

  async plotSymbol(whole, symbol, { tables: [table, pairs] }, compute) {
    const { input, byCell, ofCells, levels } = await planOf(whole, compute);
    const { factor, correct } = input.parameters;
    const row = symbolRow(input.dataset, symbol);
    const title = input.dataset.symbols[row];
    const stated = effectsOf(factor).map(({ key, name }) =>
      pEquals(numbersOf(table, `p_adj_${key}`)[row], `${name} p`),
    );
    const subtitle = Number.isNaN(numbersOf(table, 'p_group')[row])
      ? 'Not tested'
      : `Two-way ANOVA, ${correct === 'none' ? 'unadjusted' : 'adjusted'}: ${stated.join('; ')}`;
    const caption = {
      id: 'symbol',
      name: title,
      title,
      subtitle,
      legend: `${title} in ${listGroups(byCell.groups)}. ${subtitle}.`,
    };
    const compared = await planWithin(whole, compute);
    const brackets = compared && bracketsOf(compared.plan, correct, pairs);
    return crossedFigure(boxPlots(ofCells, [row], caption, brackets), input, levels, compared?.compares);
  },
};

export const twoWayAnova = defineAnalysis({ definition, ...takingSummaries(analysis) });
