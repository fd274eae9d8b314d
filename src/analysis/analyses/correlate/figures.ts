import { DOWN_COLOUR, NEUTRAL_COLOUR, UP_COLOUR } from '../../colours.ts';
import type { Side } from '../../explore/correlation-tests.ts';
import { CORRELATIONS } from '../../explore/correlation-wording.ts';
import { leadingIndexes } from '../../explore/largest.ts';
import { describeSamples, sampleIds, sampleSeries } from '../../explore/sample-colours.ts';
import type { ScatterFigure } from '../../figure.ts';
import { numbersOf, textsOf, type Table } from '../../result.ts';
import { LEAST_P, nameOfP, SIGNIFICANCE, significanceRule } from '../../significance.ts';
import { student95 } from '../../stats/distributions.ts';
import { Observations } from '../../stats/observations.ts';
import { keepCompletePairs, pearson } from '../../stats/pair-correlation.ts';
import { formatCount, formatNumber, pEquals } from '../../wording.ts';
import type { CorrelateInput } from './target.ts';

const LINE_COLOUR = '#5b6470';
const BAND_STEPS = 40;
const MOST_LABELS = 12;
export const [UNRELATED, NEGATIVE, POSITIVE] = [0, 1, 2];

/** The least-squares line and its 95% confidence band. */
function fitOf(across: Float64Array, up: Float64Array): NonNullable<ScatterFigure['curves']> {
  const [xs, ys] = [across.slice(), up.slice()];
  const n = keepCompletePairs(xs, ys);
  const r = pearson(xs, ys, n);
  if (n < 3 || Number.isNaN(r)) return [];
  const [x, y] = [xs, ys].map((values) => Observations.of(values.subarray(0, n)));
  const slope = r * Math.sqrt(y.variance / x.variance);
  const margin = student95(n - 2) * Math.sqrt((y.variance * (1 - r * r) * (n - 1)) / (n - 2));
  const sorted = x.values.sort();
  const steps = Array.from(
    { length: BAND_STEPS + 1 },
    (_, step) => sorted[0] + ((sorted[n - 1] - sorted[0]) * step) / BAND_STEPS,
  );
  const edge = (side: number): [number, number][] =>
    steps.map((at) => {
      const halfWidth = margin * Math.sqrt(1 / n + (at - x.mean) ** 2 / (x.variance * (n - 1)));
      return [at, y.mean + slope * (at - x.mean) + side * halfWidth];
    });
  const [lower, line, upper] = [-1, 0, 1].map(edge);
  return [
    { colour: LINE_COLOUR, points: [...lower, ...upper.reverse(), lower[0]], filled: true },
    { colour: LINE_COLOUR, points: [line[0], line[BAND_STEPS]] },
  ];
}

export function scatterFigure(
  input: CorrelateInput,
  target: Side,
  other: Side,
  table: Table,
  valueLabel: string,
): ScatterFigure {
  const { method, correct, symbol } = input.parameters;
  const row = textsOf(table, 'symbol').indexOf(other.name);
  const [n, r, adjusted] = ['n', 'r', 'p_adj'].map((key) => numbersOf(table, key)[row] ?? NaN);
  const finding = Number.isNaN(r)
    ? textsOf(table, 'reason')[row]
    : `${CORRELATIONS[method].label} = ${formatNumber(r, 3)}, ${pEquals(adjusted, nameOfP(correct))}, n = ${formatCount(n)}`;
  const curves = fitOf(target.values, other.values);
  const fit = `The line is the least-squares fit to the values${method === 'spearman' ? ', not their ranks' : ''}, with its 95% confidence band.`;
  return {
    kind: 'scatter',
    id: 'symbol',
    name: other.name,
    title: `${other.name} against ${target.name}`,
    subtitle: finding,
    legend: `${other.name} against ${target.name} in ${describeSamples(input)}. Points are the samples that have both values.${curves.length > 0 ? ` ${fit}` : ''}${finding ? ` ${finding}.` : ''}`,
    xLabel: symbol === '' ? target.name : `${target.name}: ${valueLabel}`,
    yLabel: `${other.name}: ${valueLabel}`,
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
