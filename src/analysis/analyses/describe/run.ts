import { defineAnalysis } from '../../base/analysis.ts';
import { colourAt } from '../../../common/colours.ts';
import { describeSamples } from '../../shared/explore/sample-colours.ts';
import { plotAnalysedSymbol } from '../../shared/explore/one-symbol.ts';
import { summaryColumns, summaryKernel } from '../../shared/explore/summary-table.ts';
import { reasonColumn } from '../../results/columns.ts';
import { tableOf } from '../../results/table.ts';
import type { Figure } from '../../results/figure.ts';
import type { Group } from '../../../study/groups/group.ts';
import { groupsOrAll } from '../../shared/plot-symbol.ts';
import { ANALYSED_VALUES_KERNELS, analysedRows } from '../../prepare/analysed-values.ts';
import { numbersOf, textsOf, type NumberColumn, type Table } from '../../results/result.ts';
import { requireSymbols } from '../../../common/search.ts';
import { boxPlots, mostPanels } from '../../shared/several-groups/figures.ts';
import { joinSentences, plural, uncapitalised } from '../../../common/wording.ts';
import { withReplicatesPooled } from '../../shared/model/subject-values.ts';
import { poolReplicatesKernel } from '../../shared/model/units.ts';
import { definition } from './definition.ts';

const REFERENCE =
  'Hyndman RJ, Fan Y (1996). Sample quantiles in statistical packages. The American Statistician 50, 361–365.';
/** A mean below this share of the SD is only the rounding left by values that cancel. */
const LEAST_MEAN = 1e-12;
const MOST_FIGURES = 10;

/** The CV of logarithms changes with the unit of measurement, so they get the CV of the values behind them too. */
function variationColumns(table: Table, isLogged: boolean): NumberColumn[] {
  const [mean, sd] = [numbersOf(table, 'mean'), numbersOf(table, 'sd')];
  const plain: NumberColumn = {
    key: 'cv',
    label: isLogged ? 'CV of the log2 values (%)' : 'CV (%)',
    help: `The SD as a percentage of a positive mean.${isLogged ? ' Of logarithms it depends on the unit: report the geometric CV.' : ''}`,
    kind: 'number',
    hidden: isLogged,
    values: sd.map((value, row) => (mean[row] > LEAST_MEAN * value ? (100 * value) / mean[row] : NaN)),
  };
  if (!isLogged) return [plain];
  const geometric: NumberColumn = {
    key: 'geometric_cv',
    label: 'Geometric CV (%)',
    help: 'The CV of the values before they were logged, if those are log-normal.',
    kind: 'number',
    values: sd.map((value) => 100 * Math.sqrt(Math.expm1((value * Math.LN2) ** 2))),
  };
  return [plain, geometric];
}

/** One for each group, as the points of one would hide those of another; for many groups, one of them all. */
function spreadFigures(groups: Group[], table: Table, valueLabel: string): Figure[] {
  const unit = uncapitalised(valueLabel);
  const isEach = groups.length <= MOST_FIGURES;
  const shown = isEach
    ? groups
    : [{ name: `Each of ${groups.length} groups`, colour: colourAt(0), members: [] }];
  return shown.map(({ name, colour, members }, index) => {
    const isShown = (_: unknown, row: number): boolean => row % shown.length === index;
    const names = textsOf(table, 'symbol').filter(isShown);
    return {
      kind: 'scatter',
      id: `spread-${index + 1}`,
      name: shown.length > 1 ? name : 'Mean and SD',
      title: `Spread against level: ${name}`,
      legend: `Each point is a symbol’s standard deviation against its mean. ${name}${isEach ? `, n = ${members.length}` : ''}.`,
      xLabel: `Mean ${unit}`,
      yLabel: `SD of ${unit}`,
      pointsAre: 'symbol',
      names,
      x: numbersOf(table, 'mean').filter(isShown),
      y: numbersOf(table, 'sd').filter(isShown),
      series: [{ name, colour }],
      seriesOf: new Uint8Array(names.length),
    };
  });
}

export const describe = defineAnalysis({
  definition,
  skipsByDefault: ['log2'],
  kernels: [...ANALYSED_VALUES_KERNELS, summaryKernel, poolReplicatesKernel],
  async run(whole, compute) {
    const { input, ...pooled } = await withReplicatesPooled(whole, compute);
    const { dataset } = input;
    const { rows } = requireSymbols(dataset.symbols, input.parameters.symbols);
    const prepared = await analysedRows(input, compute);
    const groups = groupsOrAll(input);
    const isLogged = dataset.scale !== 'linear';
    const title = 'Descriptive statistics';
    const columns = await summaryColumns(prepared.source, dataset.symbols, rows, groups, compute);
    const summary = tableOf('descriptives', title, columns);
    const reasons = Array.from(
      numbersOf(summary, 'n'),
      (n, at) =>
        prepared.filterReason(rows[Math.floor(at / groups.length)]) ||
        (['No values', 'Only one value'][n] ?? ''),
    );
    columns.splice(
      columns.findIndex(({ key }) => key === 'sem') + 1,
      0,
      ...variationColumns(summary, isLogged),
    );
    const table = tableOf(summary.id, title, [...columns, reasonColumn(reasons)]);
    const what = `${plural(rows.length, 'symbol')} in ${describeSamples(input, pooled.noun)}`;
    const caption = {
      id: 'boxes',
      name: 'Box plots',
      title,
      legend: joinSentences(`${what}.`, pooled.methods),
    };
    return {
      title,
      summary: `${what}.`,
      tables: [table],
      figures:
        rows.length <= mostPanels(groups.length)
          ? [
              boxPlots(
                { units: { ...input, groups }, source: prepared.source, preparation: prepared },
                rows,
                caption,
              ),
            ]
          : spreadFigures(groups, table, prepared.valueLabel),
      notes: [...pooled.notes, ...prepared.notes],
      methods: joinSentences(
        pooled.methods,
        prepared.methods,
        `We described ${what}, on the ${isLogged ? 'log2 ' : ''}values present. Standard deviations divide by n − 1, confidence intervals of the mean are from Student’s t distribution, and quartiles follow definition 7 of Hyndman and Fan (1996).`,
        isLogged && 'The geometric CV is √(exp(s²) − 1), where s is the SD of the natural logarithms.',
      ),
      references: [...prepared.references, REFERENCE],
    };
  },
  plotSymbol: async (whole, symbol, output, compute) =>
    plotAnalysedSymbol((await withReplicatesPooled(whole, compute)).input, symbol, output, compute),
});
