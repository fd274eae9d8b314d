import { defineAnalysis } from '../../base/analysis.ts';
import { explainCorrelation } from '../../shared/explore/correlation-tests.ts';
import { sampleIds } from '../../shared/explore/sample-colours.ts';
import { testedOf } from '../../results/hits.ts';
import { symbolRow } from '../../../study/lookup.ts';
import { ANALYSED_VALUES_KERNELS } from '../../prepare/analysed-values.ts';
import { numbersOf, textsOf } from '../../results/result.ts';
import { countTested, SIGNIFICANCE, significanceRule } from '../../results/significance.ts';
import { formatCount, plural } from '../../../common/wording.ts';
import { definition } from './definition.ts';
import { NEGATIVE, overviewFigure, POSITIVE, scatterFigure, UNRELATED } from './figures.ts';
import { planCorrelation } from './plan.ts';
import { modelSteps, reportOn } from './report.ts';
import { CORRELATE_KERNELS, testAll } from './tests.ts';

export const correlate = defineAnalysis({
  definition,
  kernels: [...new Set([...ANALYSED_VALUES_KERNELS, ...CORRELATE_KERNELS])],
  async run(whole, compute) {
    const plan = await planCorrelation(whole, compute);
    const { input, target } = plan;
    const { table, fit } = await testAll(plan, compute);

    const names = textsOf(table, 'symbol');
    const [r, p, adjusted] = ['r', 'p', 'p_adj'].map((key) => numbersOf(table, key));
    const calls = Uint8Array.from(adjusted, (value, row) =>
      value < SIGNIFICANCE ? (r[row] > 0 ? POSITIVE : NEGATIVE) : UNRELATED,
    );
    const [up, down] = [POSITIVE, NEGATIVE].map((call) => names.filter((_, row) => calls[row] === call));
    const rule = significanceRule(input.parameters.correct);
    const tested = countTested(p);
    const best = names[p.indexOf(p.reduce((least, value) => (value < least ? value : least), 1))];
    const strongest = tested > 0 ? [scatterFigure(plan, best, table)] : [];
    return {
      title: table.title,
      summary: `${formatCount(up.length + down.length)} of ${plural(tested, 'symbol')} correlate with ${target.name} (${rule}): ${formatCount(up.length)} positively and ${formatCount(down.length)} negatively.`,
      tables: [table],
      figures: [
        overviewFigure(input, target.name, table, calls),
        ...strongest.map((figure) => ({ ...figure, id: 'strongest', name: 'Strongest' })),
      ],
      hits: {
        rule,
        all: names.filter((_, row) => calls[row] !== UNRELATED),
        up,
        down,
        tested: testedOf(names, p, r),
      },
      ...reportOn(plan, fit, tested, names.length),
    };
  },
  async explain(whole, cell, _output, compute) {
    const plan = await planCorrelation(whole, compute);
    const { input, reader, target, model } = plan;
    const name = textsOf(cell.table, 'symbol')[cell.row];
    const explanation = explainCorrelation(
      [target, { name, values: reader.read(name) }],
      sampleIds(input),
      cell,
      input.parameters,
      reader.methods,
      modelSteps(plan, cell),
    );
    return { ...explanation, leftOut: [...explanation.leftOut, ...(model?.leftOut ?? [])] };
  },
  async plotSymbol(input, name, { tables }, compute) {
    const spelt = input.dataset.symbols[symbolRow(input.dataset, name)];
    return scatterFigure(await planCorrelation(input, compute), spelt, tables[0]);
  },
});
