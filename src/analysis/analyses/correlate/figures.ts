import { DOWN_COLOUR, NEUTRAL_COLOUR, UP_COLOUR } from '../../../common/colours.ts';
import type { Side } from '../../shared/explore/correlation-tests.ts';
import { CORRELATIONS } from '../../shared/explore/correlation-wording.ts';
import { leadingIndexes } from '../../shared/explore/largest.ts';
import { describeSamples, sampleIds, sampleSeries } from '../../shared/explore/sample-colours.ts';
import { LINE_COLOUR, lineCurves } from '../../shared/explore/scatter-plot.ts';
import type { ScatterFigure } from '../../results/figure.ts';
import { numbersOf, textsOf, type Table } from '../../results/result.ts';
import { LEAST_P, nameOfP, SIGNIFICANCE, significanceRule } from '../../results/significance.ts';
import { straightLine } from '../../stats/straight-line.ts';
import { formatCount, formatNumber, joinSentences, pEquals } from '../../../common/wording.ts';
import { termRemover } from '../../stats/model/remove-terms.ts';
import type { CorrelateInput } from './definition.ts';
import type { Plan } from './plan.ts';
import { allowedFor } from './report.ts';

const MOST_LABELS = 12;
export const [UNRELATED, NEGATIVE, POSITIVE] = [0, 1, 2];

/** The least-squares line and its 95% confidence band. */
function fitOf(across: Float64Array, up: Float64Array): NonNullable<ScatterFigure['curves']> {
  const isWhole = (_: number, sample: number): boolean => !Number.isNaN(across[sample] + up[sample]);
  const x = across.filter(isWhole);
  const line = straightLine(x, up.filter(isWhole));
  return Number.isNaN(line.r) ? [] : lineCurves(line, x, LINE_COLOUR);
}

/** Both sides with the rest of the model taken out, so that the points show the correlation that was tested. */
function sidesOf({ target, reader, model }: Plan, name: string): [Side, Side, boolean] {
  const other = { name, values: reader.read(name) };
  if (!model || model.subjects === 'random' || (model.subjects === 'independent' && model.terms.length === 0))
    return [target, other, false];
  const remove = termRemover({ ...model.design, columns: model.design.columns.slice(1) });
  const across = target.values.map((value, unit) => (Number.isNaN(other.values[unit]) ? NaN : value));
  return [{ ...target, values: remove(across) }, { name, values: remove(other.values) }, true];
}

export function scatterFigure(plan: Plan, name: string, table: Table): ScatterFigure {
  const { input, reader, model } = plan;
  const { valueLabel } = reader;
  const [target, other, isAdjusted] = sidesOf(plan, name);
  const partial = allowedFor(plan);
  const adjustedAxis = isAdjusted ? ', adjusted' : '';
  const { method, correct, symbol } = input.parameters;
  const row = textsOf(table, 'symbol').indexOf(other.name);
  const [n, r, adjusted] = ['n', 'r', 'p_adj'].map((key) => numbersOf(table, key)[row] ?? NaN);
  const finding = Number.isNaN(r)
    ? textsOf(table, 'reason')[row]
    : `${CORRELATIONS[method].label} = ${formatNumber(r, 3)}${partial && ` given ${partial}`}, ${pEquals(adjusted, nameOfP(correct))}, n = ${formatCount(n)}`;
  // A band from the points alone would not know what the model spent on other terms.
  const curves =
    model?.subjects === 'random' ? [] : fitOf(target.values, other.values).slice(isAdjusted ? 1 : 0);
  const fit = `The line is the least-squares fit to the values${method === 'spearman' ? ', not their ranks' : ''}${isAdjusted ? '' : ', with its 95% confidence band'}.`;
  const points = joinSentences(
    'Points are the samples that have both values.',
    model?.pooling && 'A subject’s replicates are one point.',
    isAdjusted && `The effect of ${partial} is taken out of both axes.`,
  );
  return {
    kind: 'scatter',
    id: 'symbol',
    name: other.name,
    title: `${other.name} against ${target.name}`,
    subtitle: finding,
    legend: `${other.name} against ${target.name} in ${describeSamples(input)}. ${points}${curves.length > 0 ? ` ${fit}` : ''}${finding ? ` ${finding}.` : ''}`,
    xLabel: `${target.name}${symbol === '' ? '' : `: ${valueLabel}`}${adjustedAxis}`,
    yLabel: `${other.name}: ${valueLabel}${adjustedAxis}`,
    pointsAre: 'sample',
    names: sampleIds(input),
    x: target.values,
    y: other.values,
    ...sampleSeries(input),
    curves,
  };
}

export function overviewFigure(
  input: CorrelateInput,
  target: string,
  table: Table,
  calls: Uint8Array,
): ScatterFigure {
  const { method, correct } = input.parameters;
  const { name, label } = CORRELATIONS[method];
  const rule = significanceRule(correct);
  const y = numbersOf(table, 'p').map((p) => -Math.log10(Math.max(p, LEAST_P)));
  const strengths = y.map((height, row) => (calls[row] === UNRELATED ? 0 : height));
  return {
    kind: 'scatter',
    id: 'overview',
    name: 'All symbols',
    title: `Correlation with ${target}`,
    subtitle: `Coloured: ${rule}`,
    legend: `${name} of each symbol with ${target} in ${describeSamples(input)}, against its unadjusted p. Symbols with ${nameOfP(correct)} < ${SIGNIFICANCE} are coloured.${y.includes(300) ? ' P-values below 1e−300 are drawn at 300.' : ''}`,
    xLabel: `${label} with ${target}`,
    yLabel: '−log10 p',
    pointsAre: 'symbol',
    names: textsOf(table, 'symbol'),
    x: numbersOf(table, 'r'),
    y,
    series: [
      { name: 'Not significant', colour: NEUTRAL_COLOUR },
      { name: 'Negative', colour: DOWN_COLOUR },
      { name: 'Positive', colour: UP_COLOUR },
    ],
    seriesOf: calls,
    labelled: leadingIndexes(strengths, MOST_LABELS),
    symmetric: true,
  };
}
