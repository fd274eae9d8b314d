import { defineAnalysis, type Input, type InputOf } from '../../base/analysis.ts';
import { colourAt } from '../../../common/colours.ts';
import { defineKernel, type Compute } from '../../../common/compute.ts';
import { rowOf, type Matrix } from '../../../study/dataset.ts';
import { partialSteps } from '../../shared/explore/correlation-tests.ts';
import { bySubject, type BySubject } from '../../shared/explore/in-design.ts';
import { poolReplicatesKernel } from '../../shared/model/units.ts';
import { termRemover } from '../../stats/model/remove-terms.ts';
import { CORRELATIONS } from '../../shared/explore/correlation-wording.ts';
import { sampleIds, sampleSeries } from '../../shared/explore/sample-colours.ts';
import type { BarsFigure, ScatterFigure } from '../../results/figure.ts';
import {
  describeMatching,
  matchesTable,
  sharedRows,
  sharedSymbols,
} from '../../shared/multi-data/match-symbols.ts';
import {
  allTypes,
  joinReports,
  sharedColumns,
  typeName,
  unsharedSamples,
  valuesOfTypes,
} from '../../shared/multi-data/data-types.ts';
import { ANALYSED_VALUES_KERNELS, type AnalysedValues } from '../../prepare/analysed-values.ts';
import { annotateExplanation } from '../../prepare/annotate.ts';
import { numbersOf, textsOf, type Note } from '../../results/result.ts';
import { correctionReferences, SIGNIFICANCE } from '../../results/significance.ts';
import { adjustP } from '../../stats/adjust-p.ts';
import { correlationTester, type CorrelationTest } from '../../stats/correlation-test.ts';
import {
  capitalised,
  formatCount,
  formatNumber,
  formatP,
  joinSentences,
  listOf,
  pEquals,
  plural,
} from '../../../common/wording.ts';
import { tableOf } from '../../results/table.ts';
import { definition } from './definition.ts';

type CrossInput = InputOf<typeof definition>;

const COLUMNS = [
  { key: 'symbol', kind: 'symbol', label: 'Symbol' },
  { key: 'n', kind: 'integer', label: 'n', help: 'Samples with a value in both types.' },
  { key: 'r', kind: 'number', label: 'Correlation', prominent: true },
  { key: 'p', kind: 'p', label: 'p' },
  { key: 'p_adj', kind: 'p', label: 'Adjusted p', help: 'Benjamini-Hochberg.' },
  { key: 'reason', kind: 'text', label: 'Not tested because' },
] as const;
const BINS = 20;
const POOLED: Note = {
  level: 'info',
  text: 'The groups are pooled, so a symbol that differs between them in both types correlates for that reason alone. Choose one group to see whether the types agree within it.',
};

function valuesAt(matrix: Matrix, row: number, columns: readonly number[]): Float64Array {
  const values = rowOf(matrix, row);
  return Float64Array.from(columns, (column) => values[column]);
}

/** Each type's values, in the subjects that both have. */
interface Paired extends Pick<BySubject, 'terms'> {
  matrices: Matrix[];
  columns: number[];
  method: CrossInput['parameters']['method'];
}

function pairTester({
  matrices,
  columns,
  method,
  terms,
}: Paired): (rows: readonly number[]) => CorrelationTest {
  const remove = terms && termRemover(terms.design, method === 'spearman');
  return (rows) => {
    const [x, y] = rows.map((row, type) => valuesAt(matrices[type], row, columns));
    return remove
      ? correlationTester(remove(x), 'pearson', terms.df)(remove(y))
      : correlationTester(x, method)(y);
  };
}

const crossKernel = defineKernel<Paired & { pairs: number[][] }, CorrelationTest[]>(
  'cross-correlate',
  (task) => {
    const test = pairTester(task);
    return (start, end) => task.pairs.slice(start, end).map(test);
  },
);

async function pairTypes(
  input: CrossInput,
  compute: Compute,
): Promise<BySubject & { paired: Paired; values: AnalysedValues[] }> {
  const types = allTypes(input);
  const { method } = input.parameters;
  const columns = sharedColumns(types);
  const values = await valuesOfTypes(types, compute);
  const found: BySubject[] = [];
  for (const { dataset } of values)
    found.push(await bySubject({ ...input, dataset, columns }, CORRELATIONS[method].name, compute));
  const [{ units, terms }] = found;
  const matrices = found.map((own) => own.units.dataset.matrix);
  return { ...found[0], values, paired: { matrices, columns: units.columns, method, terms } };
}

function histogram(r: Float64Array, between: string): BarsFigure {
  const values = new Array<number>(BINS).fill(0);
  for (const value of r)
    if (!Number.isNaN(value)) values[Math.min(BINS - 1, Math.floor(((value + 1) / 2) * BINS))]++;
  return {
    kind: 'bars',
    id: 'correlations',
    name: 'Correlations',
    title: `Correlation of ${between}`,
    legend: `Symbols by the correlation of their ${between} values across samples, in steps of ${2 / BINS}.`,
    horizontal: false,
    categoryLabel: 'Correlation (middle of step)',
    valueLabel: 'Symbols',
    categories: values.map((_, bin) => formatNumber((2 * bin + 1) / BINS - 1, 2)),
    series: [{ name: 'Symbols', colour: colourAt(0), values }],
  };
}

async function plotPair(input: CrossInput, symbol: string, compute: Compute): Promise<ScatterFigure> {
  const types = allTypes(input);
  const { units: design, values, paired, terms, report } = await pairTypes(input, compute);
  const rows = sharedRows(types, symbol);
  const [x, y] = rows.map((row, type) => valuesAt(paired.matrices[type], row, design.columns));
  const [xLabel, yLabel] = types.map((type, index) => `${typeName(type)}: ${values[index].valueLabel}`);
  const { n, r } = pairTester(paired)(rows);
  return {
    kind: 'scatter',
    id: 'symbol',
    name: symbol,
    title: symbol,
    subtitle: Number.isNaN(r)
      ? undefined
      : `${capitalised(input.parameters.method)} correlation ${formatNumber(r, 2)}${terms ? `, given ${terms.names}` : ''}`,
    legend: joinSentences(
      `${symbol} in ${listOf(types.map(typeName))}. Points are the ${plural(n, 'sample')} with both values.`,
      report.methods,
    ),
    ...{ xLabel, yLabel, x, y },
    pointsAre: 'sample',
    names: sampleIds(design),
    ...sampleSeries(design),
  };
}

export const crossCorrelate = defineAnalysis({
  definition,
  kernels: [...ANALYSED_VALUES_KERNELS, poolReplicatesKernel, crossKernel],
  async run(input, compute) {
    const types = allTypes(input);
    const [pairs, columns] = [sharedSymbols(types), sharedColumns(types)];
    const { values, paired, report } = await pairTypes(input, compute);
    const { method } = input.parameters;
    const job = { count: pairs.length, label: 'Correlating symbols' };
    const tests = (await compute.run(crossKernel, { ...paired, pairs }, job)).flat();
    const [n, r, p] = (['n', 'r', 'p'] as const).map((key) => Float64Array.from(tests, (test) => test[key]));
    const adjusted = adjustP(p, 'bh');
    const symbol = pairs.map(([row]) => input.dataset.symbols[row]);
    const reason = pairs.map(([first, second], index) => {
      if (!Number.isNaN(r[index])) return '';
      const own =
        n[index] < 3 + (paired.terms?.df ?? 0)
          ? `Fewer than ${3 + (paired.terms?.df ?? 0)} samples have both values`
          : 'It is constant in one type';
      return values[0].filterReason(first) || values[1].filterReason(second) || own;
    });
    const between = listOf(types.map(typeName));
    const unshared = unsharedSamples(types, columns);
    const tested = reason.filter((text) => text === '').length;
    return {
      ...report,
      title: `${between} correlated`,
      summary: `${formatCount(adjusted.filter((value) => value < SIGNIFICANCE).length)} of ${plural(tested, 'shared symbol')} tested correlate between ${between} (adjusted p < ${SIGNIFICANCE}).`,
      tables: [
        {
          ...tableOf('correlations', 'Correlations', COLUMNS, { symbol, n, r, p, p_adj: adjusted, reason }),
          sorting: { key: 'p' },
        },
      ],
      figures: [histogram(r, between)],
      ...joinReports(
        types,
        values,
        `For each of the ${plural(pairs.length, 'symbol')} in both ${between}, the ${capitalised(method)} correlation over the ${plural(columns.length, 'shared sample')} was tested (two-sided, complete pairs), with Benjamini-Hochberg correction. ${describeMatching(types)}`,
        {
          methods: joinSentences(report.methods, unshared.methods),
          notes: [...unshared.notes, ...report.notes, ...(input.groups.length > 1 ? [POOLED] : [])],
          references: [CORRELATIONS[method].reference, ...correctionReferences('bh')],
        },
      ),
    };
  },
  plotSymbol: (input, symbol, _, compute) => plotPair(input, symbol, compute),
  async explain(input, cell, _, compute) {
    const { table, row } = cell;
    const { terms } = await pairTypes(input, compute);
    const symbol = textsOf(table, 'symbol')[row];
    const { names, x, y, xLabel, yLabel } = await plotPair(input, symbol, compute);
    const isWhole = (_: unknown, sample: number): boolean => !Number.isNaN(x[sample] + y[sample]);
    const [n, r, p, adjusted] = ['n', 'r', 'p', 'p_adj'].map((key) => numbersOf(table, key)[row]);
    const steps = [
      ...(terms
        ? partialSteps(cell, terms)
        : [
            {
              title: `${capitalised(input.parameters.method)} correlation`,
              text: `${formatNumber(r)} over ${plural(n, 'sample')}. Against no correlation, two-sided, ${pEquals(p)}.`,
            },
          ]),
      { title: 'Benjamini-Hochberg correction', text: `Over all symbols tested: ${formatP(adjusted)}.` },
    ];
    const types = allTypes(input);
    const preparation = sharedRows(types, symbol).flatMap((own, index) => {
      const type = types[index] as Input;
      const bare = { title: '', values: [], leftOut: [], steps: [] };
      return annotateExplanation(bare, [type.dataset.symbols[own]], type).steps.map((step) => ({
        ...step,
        title: `${typeName(type)}: ${step.title}`,
      }));
    });
    return {
      title: symbol,
      values: [x, y].map((own, type) => ({
        name: [xLabel, yLabel][type],
        samples: names.filter(isWhole),
        values: [...own].filter(isWhole),
      })),
      leftOut: names.flatMap((sample, at) =>
        isWhole(sample, at) ? [] : { sample, reason: 'a value is missing' },
      ),
      steps: [
        ...preparation,
        ...(Number.isNaN(p) ? [{ title: 'Not tested', text: `${textsOf(table, 'reason')[row]}.` }] : steps),
      ],
    };
  },
  rData: (input) => [matchesTable(allTypes(input), sharedSymbols(allTypes(input)))],
});
