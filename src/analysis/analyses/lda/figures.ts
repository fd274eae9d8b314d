import { colourAt } from '../../../common/colours.ts';
import { ELLIPSE_LEGEND, groupEllipses } from '../../shared/explore/ellipse.ts';
import { leadingIndexes } from '../../shared/explore/largest.ts';
import { describeSamples, sampleIds, sampleSeries } from '../../shared/explore/sample-colours.ts';
import type { BarsFigure, Figure } from '../../results/figure.ts';
import { BOX_LEGEND, symbolBoxPlot } from '../../shared/plot-symbol.ts';
import { plural } from '../../../common/wording.ts';
import type { LdaInput } from './definition.ts';
import type { Fit } from './fit.ts';

const MOST_WEIGHTS = 20;

export function percentOf(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** What always naming the largest group would score. */
export function baselineOf({ groups, columns }: LdaInput): number {
  return Math.max(...groups.map(({ members }) => members.length)) / columns.length;
}

/** Folds share their training samples, so on noise the accuracy spreads half as wide again as a binomial share. */
export function beatsGuessing(input: LdaInput, { validation: { correct, units } }: Fit): boolean {
  const baseline = baselineOf(input);
  const margin = 3 * Math.sqrt((baseline * (1 - baseline)) / units);
  return correct / input.columns.length > baseline + margin;
}

function describeAccuracy(input: LdaInput, { validation }: Fit): string {
  return `Cross-validated accuracy ${percentOf(validation.correct / input.columns.length)}; guessing gives ${percentOf(baselineOf(input))}`;
}

function scoresFigure(input: LdaInput, fit: Fit): Figure {
  const accuracy = describeAccuracy(input, fit);
  const isShown = beatsGuessing(input, fit);
  const caption = {
    id: 'scores',
    name: 'Scores',
    title: 'Linear discriminant analysis',
    subtitle: `Held-out samples. ${accuracy}`,
  };
  const legend = `Discriminant scores of ${describeSamples(input)} on ${plural(fit.model.chosen.length, 'symbol')}. Each sample is placed by a model, and a choice of symbols, made without it, as a new sample would be. ${accuracy}.${isShown ? '' : ' That is not clearly better, so any gap between the groups may be chance.'}`;
  const [first, second] = fit.discriminants;
  if (fit.discriminants.length === 1) {
    const values = new Float64Array(input.samples.ids.length);
    for (const [sample, column] of input.columns.entries()) values[column] = first.heldOut[sample];
    const boxes = symbolBoxPlot(input, {
      symbol: first.name,
      values,
      valueLabel: 'Held-out score (LD1)',
    });
    return { ...boxes, ...caption, legend: `${legend} ${BOX_LEGEND}` };
  }
  const points = { x: first.heldOut, y: second.heldOut, ...sampleSeries(input) };
  return {
    kind: 'scatter',
    ...caption,
    legend: `${legend} Points are samples.${isShown ? ` ${ELLIPSE_LEGEND}` : ''}`,
    xLabel: `Held-out score (${first.name})`,
    yLabel: `Held-out score (${second.name})`,
    pointsAre: 'sample',
    names: sampleIds(input),
    ...points,
    curves: isShown ? groupEllipses(points) : [],
  };
}

function predictionsFigure(input: LdaInput, fit: Fit): BarsFigure {
  const { confusion, folds } = fit.validation;
  return {
    kind: 'bars',
    id: 'predictions',
    name: 'Predictions',
    title: 'Predictions for held-out samples',
    subtitle: describeAccuracy(input, fit),
    legend: `How the samples of each group were classified in ${folds}-fold cross-validation of ${describeSamples(input)}. Each sample was predicted by a model, and a choice of symbols, made without it.`,
    horizontal: false,
    categoryLabel: 'True group',
    valueLabel: 'Samples',
    categories: input.groups.map(({ name }) => name),
    series: input.groups.map(({ name, colour }, predicted) => ({
      name: `Predicted ${name}`,
      colour,
      values: confusion.map((counts) => counts[predicted]),
    })),
  };
}

function weightsFigure(
  { groups }: LdaInput,
  { values, candidates, model, discriminants: [{ weights }] }: Fit,
): BarsFigure {
  const shown = leadingIndexes(weights.map(Math.abs), MOST_WEIGHTS);
  const direction =
    groups.length === 2
      ? `Positive weights point to ${groups[1].name}`
      : `Positive weights point away from ${groups[0].name}`;
  return {
    kind: 'bars',
    id: 'weights',
    name: 'Weights',
    title: 'Largest weights on LD1',
    subtitle: direction,
    legend: `The ${shown.length} largest of ${plural(weights.length, 'weight')} on the first discriminant, for values in within-group standard deviations. ${direction}.`,
    horizontal: true,
    categoryLabel: 'Symbol',
    valueLabel: 'Standardised weight',
    categories: shown.map((index) => values.dataset.symbols[candidates[model.chosen[index]]]),
    categoriesAre: 'symbol',
    series: [{ name: 'Weight', colour: colourAt(0), values: shown.map((index) => weights[index]) }],
  };
}

export function figuresOf(input: LdaInput, fit: Fit): Figure[] {
  const leading = [scoresFigure(input, fit), predictionsFigure(input, fit)];
  // Held-out scores can part the groups the wrong way round, which a map does not show and the predictions do.
  return [...(beatsGuessing(input, fit) ? leading : leading.reverse()), weightsFigure(input, fit)];
}
