import { defineAnalysis } from '../../base/analysis.ts';
import type { Compute } from '../../../common/compute.ts';
import { rowOf } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import { summaryKernel } from '../../shared/explore/summary-table.ts';
import { symbolRow } from '../../../study/lookup.ts';
import { symbolBoxPlot } from '../../shared/plot-symbol.ts';
import { ANALYSED_VALUES_KERNELS } from '../../prepare/analysed-values.ts';
import { requireSymbols, searchSymbols } from '../../../common/search.ts';
import { CLUSTER_KERNELS } from '../../stats/cluster-rows.ts';
import { joinSentences } from '../../../common/wording.ts';
import { drawByGroup } from './by-group.ts';
import { chooseType } from './choose-type.ts';
import { definition, type ChartInput, type ChartType } from './definition.ts';
import { drawHeatMap } from './heat-map.ts';
import { explainTest } from './pair-tests.ts';
import { drawPies } from './pie.ts';
import { plottedValues, titleOf, type Drawing, type Plotted } from './plotted.ts';
import { drawScatter, explainFit } from './scatter.ts';
import { inMeasuredUnits } from './units.ts';

function rowsOf({ dataset, parameters }: ChartInput): number[] {
  return requireSymbols(dataset.symbols, parameters.symbols).rows;
}

async function draw(plotted: Plotted, type: ChartType, compute: Compute): Promise<Drawing> {
  if (type === 'heat-map') return drawHeatMap(plotted, compute);
  if (type === 'pie') return drawPies(plotted, compute);
  return type === 'scatter' ? drawScatter(plotted) : drawByGroup(plotted, type, compute);
}

export const chart = defineAnalysis({
  definition,
  kernels: [...ANALYSED_VALUES_KERNELS, ...CLUSTER_KERNELS, summaryKernel],

  isForDisplay(input) {
    const type = chooseType(
      input,
      searchSymbols(input.dataset.symbols, input.parameters.symbols).rows.length,
    );
    return (
      type === 'heat-map' ||
      (type !== 'scatter' && (input.parameters.test === 'none' || input.groups.length < 2))
    );
  },

  async run(input, compute) {
    const rows = rowsOf(input);
    const type = chooseType(input, rows.length);
    const logged = await plottedValues(input, rows, compute);
    const plotted = ['heat-map', 'pie', 'scatter'].includes(type) ? logged : inMeasuredUnits(logged, input);
    if (plotted.values.values.every(Number.isNaN)) {
      const cause = plotted.notes.find(({ level }) => level === 'warning')?.text;
      refuse(
        joinSentences(
          `There are no values to draw for ${titleOf(plotted)}.`,
          cause,
          'Choose other symbols or samples.',
        ),
      );
    }
    const drawing = await draw(plotted, type, compute);
    return {
      ...drawing,
      title: drawing.figures.length === 1 ? drawing.figures[0].title : titleOf(plotted),
      notes: [...drawing.notes, ...plotted.notes],
      methods: joinSentences(plotted.methods, drawing.methods),
      references: [...plotted.references, ...drawing.references],
    };
  },

  async explain(input, cell, _output, compute) {
    const plotted = await plottedValues(input, rowsOf(input), compute);
    return (cell.table.id === 'fits' ? explainFit : explainTest)(plotted, cell);
  },

  async plotSymbol(input, symbol, output, compute) {
    const plotted = inMeasuredUnits(
      await plottedValues(input, [symbolRow(input.dataset, symbol)], compute),
      input,
    );
    const [name] = plotted.symbols;
    const grouped = output.figures.find((figure) => figure.kind === 'grouped');
    return symbolBoxPlot(plotted, {
      symbol: name,
      values: rowOf(plotted.values, 0),
      valueLabel: plotted.valueLabel,
      brackets: grouped?.panels.find((panel) => panel.symbol === name)?.brackets,
      bracketsShow: grouped?.bracketsShow,
    });
  },
});
