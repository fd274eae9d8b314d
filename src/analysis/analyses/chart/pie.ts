import { colourAt } from '../../../common/colours.ts';
import type { Compute } from '../../../common/compute.ts';
import { createMatrix } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import { describeSamples } from '../../shared/explore/sample-colours.ts';
import type { PieFigure } from '../../results/figure.ts';
import { groupsOrAll } from '../../shared/plot-symbol.ts';
import { numbersOf } from '../../results/result.ts';
import { sum } from '../../stats/descriptives.ts';
import { joinSentences } from '../../../common/wording.ts';
import { summaryTable } from './by-group.ts';
import { titleOf, valuesTable, type Drawing, type Plotted } from './plotted.ts';

/** Logarithms are not parts of a whole. */
function unlogged(chart: Plotted): Plotted {
  const values = createMatrix(chart.values.rows, chart.values.columns);
  values.values.set(chart.values.values.map((value) => 2 ** value));
  return { ...chart, values, valueLabel: chart.unloggedLabel };
}

export async function drawPies(plotted: Plotted, compute: Compute): Promise<Drawing> {
  const { values: form } = plotted.parameters;
  const isLogged = form === 'absolute' ? plotted.isLogged : form === 'log2-ratio';
  const chart = isLogged ? unlogged(plotted) : plotted;
  const { symbols, samples, values, valueLabel } = chart;
  const groups = groupsOrAll(chart);
  const table = await summaryTable(chart, compute);
  const means = numbersOf(table, 'mean');
  const wrong = means.findIndex((mean) => !(mean >= 0 && mean < Infinity));
  if (wrong >= 0)
    refuse(
      `${symbols[Math.floor(wrong / groups.length)]} has ${means[wrong] < 0 ? 'a negative' : 'no'} mean in “${groups[wrong % groups.length].name}”, so it cannot be a slice of a pie. Leave it out, or choose another chart type.`,
    );
  const pies = groups.map(({ name }, group) => ({
    name,
    values: symbols.map((_, row) => means[row * groups.length + group]),
  }));
  const totals = pies.map((pie) => sum(pie.values));
  if (totals.includes(0))
    refuse(
      `Every mean is 0 in “${groups[totals.indexOf(0)].name}”, so it has no pie. Choose other symbols or groups.`,
    );
  table.columns.splice(2, 0, {
    key: 'share',
    label: 'Share (%)',
    help: 'Of the sum of the means of the symbols shown.',
    kind: 'number',
    values: means.map((mean, at) => (100 * mean) / totals[at % groups.length]),
  });
  const what = `${titleOf(chart)} in ${describeSamples(chart)}.`;
  const how = `Each slice is a symbol’s mean as a share of the sum over the symbols shown${isLogged ? ', after log2 values were turned back into linear ones' : ''}.`;
  const figure: PieFigure = {
    kind: 'pie',
    id: 'chart',
    name: 'Chart',
    title: titleOf(chart),
    subtitle: 'Share of the symbols shown',
    legend: joinSentences(what, chart.methods, how),
    slices: symbols.map((name, index) => ({ name, colour: colourAt(index) })),
    pies,
  };
  return {
    summary: what,
    tables: [table, valuesTable(symbols, samples.ids, values, valueLabel)],
    figures: [figure],
    notes: [],
    methods: `We plotted ${what} ${how}`,
    references: [],
  };
}
