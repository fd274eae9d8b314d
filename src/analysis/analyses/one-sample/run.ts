import { defineAnalysis, type Cell, type InputOf } from '../../base/analysis.ts';
import type { Compute } from '../../../common/compute.ts';
import { refuse } from '../../../common/errors.ts';
import type { Figure } from '../../results/figure.ts';
import { symbolRow } from '../../../study/lookup.ts';
import { groupsOrAll, panelOf, symbolBoxPlot } from '../../shared/plot-symbol.ts';
import { analysedRows } from '../../prepare/analysed-values.ts';
import { COUNT_KERNELS } from '../../prepare/count-kernels.ts';
import { rowReader } from '../../prepare/read-rows.ts';
import type { Explanation, Output } from '../../results/result.ts';
import { nameOfP } from '../../results/significance.ts';
import { EFFECT_SIZE_REFERENCE } from '../../stats/effect-sizes.ts';
import { Differences, Observations } from '../../stats/observations.ts';
import { CHECK_LEVEL } from '../../stats/two-groups.ts';
import { callChanges, signsOf, volcanoOf } from '../../shared/two-groups/changes.ts';
import { differenceSteps, testedRow, withOuterSteps } from '../../shared/two-groups/explain-test.ts';
import { collectOutcomes, createOutcomes } from '../../shared/two-groups/outcomes.ts';
import { untestedNotes } from '../../shared/two-groups/report.ts';
import { describeTesting, listTests, TEST_NAMES, testReferences } from '../../shared/two-groups/wording.ts';
import { formatNumber, joinSentences, pEquals } from '../../../common/wording.ts';
import { COLUMNS, definition } from './definition.ts';
import { tableOf } from '../../results/table.ts';
import { oneSampleKernel } from './kernel.ts';

type Input = InputOf<typeof definition>;

/** The test of pairs that each choice amounts to. */
const CHOICES = { auto: 'auto', t: 'student', 'signed-rank': 'mann-whitney' } as const;

const REMARKS = {
  'too-few': 'Fewer than 2 values',
  constant: 'All values equal the reference',
  'no-spread': 'All values are equal',
};

function referenceOf({ parameters }: Input): string {
  return formatNumber(parameters.reference, 10);
}

function titleOf(input: Input): string {
  return `${groupsOrAll(input)[0].name} against ${referenceOf(input)}`;
}

async function run(input: Input, compute: Compute): Promise<Output> {
  const { dataset, columns, parameters } = input;
  const { reference, test, correct } = parameters;
  const [{ name }] = groupsOrAll(input);
  if (columns.length < 2)
    refuse(
      `“${name}” has 1 sample, and a test needs at least 2. Add samples to it, or choose another group.`,
    );
  const { source, ...preparation } = await analysedRows(input, compute);
  const outcomes = createOutcomes(COLUMNS, dataset.matrix.rows);
  const job = { count: dataset.matrix.rows, label: 'Testing symbols' };
  await compute.run(
    oneSampleKernel,
    { source, columns: Int32Array.from(columns), reference, test: CHOICES[test], outcomes },
    job,
  );
  const collected = collectOutcomes(outcomes, correct, REMARKS, preparation);
  const { values, leans, tested } = collected;
  const calls = callChanges({
    symbols: dataset.symbols,
    sizes: values.difference,
    values,
    tested,
    correction: correct,
    where: `than ${referenceOf(input)}`,
    signs: signsOf(values.difference, leans),
  });
  const sides = `${input.groups[0]?.name ?? 'all samples'} (n = ${columns.length}) against the value ${referenceOf(input)}`;
  return {
    title: titleOf(input),
    summary: calls.summary,
    tables: [
      {
        ...tableOf('one-sample', 'All symbols', COLUMNS, { ...values, symbol: dataset.symbols }),
        sorting: { key: 'p' },
      },
    ],
    figures: [
      volcanoOf(calls, {
        title: titleOf(input),
        xLabel: `Mean less ${referenceOf(input)}${{ linear: '', log2: ' (log2)', counts: ' (log2 CPM)' }[dataset.scale]}`,
        legend: `Volcano plot of ${sides}. Each point is a symbol, tested with ${listTests(collected)}.`,
      }),
    ],
    hits: calls.hits,
    notes: [...preparation.notes, ...untestedNotes(collected)],
    methods: joinSentences(
      preparation.methods,
      `We compared ${sides} with ${listTests(collected)}.`,
      test === 'auto' &&
        `The test was chosen for each symbol: the signed-rank test where the values failed the Shapiro-Wilk test (p < ${CHECK_LEVEL}), and the t-test otherwise.`,
      describeTesting(collected, correct),
      'Differences and Hedges’ g have 95% confidence intervals that are not adjusted for multiple testing.',
    ),
    references: [
      ...preparation.references,
      ...testReferences(collected, test === 'auto', correct),
      EFFECT_SIZE_REFERENCE,
    ],
  };
}

async function explain(input: Input, cell: Cell, _: Output, compute: Compute): Promise<Explanation> {
  const { reference, test, correct } = input.parameters;
  const { source, methods, filterReason } = await analysedRows(input, compute);
  const row = testedRow(cell.table, cell.row);
  const values = rowReader(source)(cell.row);
  const [present] = panelOf(input, row.symbol, values).cells;
  const differences = new Differences(present.values.length).fromReference(
    Observations.of(present.values),
    reference,
  );
  const reason = filterReason(cell.row) ? 'the symbol was filtered out' : 'no value';
  return {
    title: `${row.symbol}: ${titleOf(input)}`,
    values: [{ name: groupsOrAll(input)[0].name, ...present }],
    leftOut: input.columns
      .filter((sample) => Number.isNaN(values[sample]))
      .map((sample) => ({ sample: input.samples.ids[sample], reason })),
    steps: withOuterSteps(row, methods, correct, () => differenceSteps(row, differences, test === 'auto')),
  };
}

async function plotSymbol(input: Input, wanted: string, output: Output, compute: Compute): Promise<Figure> {
  const index = symbolRow(input.dataset, wanted);
  const { source, valueLabel } = await analysedRows(input, compute);
  const row = testedRow(output.tables[0], index);
  const figure = symbolBoxPlot(input, { symbol: row.symbol, values: rowReader(source)(index), valueLabel });
  if (row.test === 'none') return { ...figure, subtitle: row.reason };
  const finding = `Against ${referenceOf(input)}: ${pEquals(row.number('p_adj'), nameOfP(input.parameters.correct))}`;
  return { ...figure, subtitle: finding, legend: `${figure.legend} ${finding}, by ${TEST_NAMES[row.test]}.` };
}

export const oneSample = defineAnalysis({
  definition,
  skipsByDefault: ['zerosMissing', 'log2', 'normalise'],
  kernels: [...COUNT_KERNELS, oneSampleKernel],
  run,
  explain,
  plotSymbol,
});
