import { colourAt, DOWN_COLOUR, UP_COLOUR } from '../../../common/colours.ts';
import { refuse } from '../../../common/errors.ts';
import type { Curve, CurvesFigure, Series } from '../../results/figure.ts';
import { median, sum } from '../../stats/descriptives.ts';
import { kaplanMeier, logRank, type LogRank, type SurvivalStep } from '../../stats/kaplan-meier.ts';
import { formatNumber, joinSentences, listOf, pEquals, plural } from '../../../common/wording.ts';
import type { FollowUp } from './outcome.ts';
import {
  completeCases,
  describeRanks,
  groupVariable,
  pick,
  scoresOf,
  type Cohort,
  type Variable,
} from './variables.ts';

const MOST_CURVES = 50;

export interface Arm extends Series {
  places: number[];
  steps: SurvivalStep[];
  events: number;
}

export interface Survival {
  cases: number[];
  arms: Arm[];
  test: LogRank;
  /** How a marker was split, after a space; or ''. */
  split: string;
}

/** By the chosen groups, or by the halves of a marker. */
export function survivalOf(cohort: Cohort, { times, events }: FollowUp, marker?: Variable): Survival {
  const groups = groupVariable(cohort);
  const values = marker ? scoresOf(marker) : groups.values;
  const cases = completeCases([times, events, values]);
  if (cases.length === 0)
    refuse('No sample has all the values that a survival curve needs. Check the chosen columns.');
  if (!marker && groups.levels.length > MOST_CURVES)
    refuse(
      `There are ${plural(groups.levels.length, 'group')}, too many for survival curves. To split a number in two, use “Split at the median of”.`,
      ['marker'],
    );
  const cut = median(pick(values, cases));
  const armOf = marker ? values.map((value) => Number(value > cut)) : values;
  const series = marker
    ? [
        { name: `Low ${marker.label}`, colour: DOWN_COLOUR },
        { name: `High ${marker.label}`, colour: UP_COLOUR },
      ]
    : groups.levels.map((name, index) => ({ name, colour: cohort.groups[index]?.colour ?? colourAt(0) }));
  const arms = series.map((arm, index) => {
    const places = cases.filter((place) => armOf[place] === index);
    return {
      ...arm,
      places,
      events: sum(pick(events, places)),
      steps: kaplanMeier(pick(times, places), pick(events, places)),
    };
  });
  return {
    cases,
    arms,
    test: logRank(pick(times, cases), pick(events, cases), pick(armOf, cases), arms.length),
    split: marker
      ? ` ${joinSentences(describeRanks([marker]), `High ${marker.label} is above its median, ${formatNumber(cut)}.`)}`
      : '',
  };
}

function staircase(steps: readonly SurvivalStep[], key: 'survival' | 'lower' | 'upper'): Curve['points'] {
  const points: Curve['points'] = [[0, 1]];
  for (const step of steps) {
    if (step.events === 0 && step !== steps.at(-1)) continue;
    points.push([step.time, points[points.length - 1][1]]);
    if (!Number.isNaN(step[key])) points.push([step.time, step[key]]);
  }
  return points;
}

export function survivalFigure(
  { arms, test, split }: Survival,
  { times, timeLabel, statement }: FollowUp,
  title: string,
  bands: boolean,
): CurvesFigure {
  const finding = Number.isNaN(test.p) ? '' : `Log-rank ${pEquals(test.p)}`;
  const sizes = arms.map(
    ({ name, places, events }) => `${name} (n = ${places.length}, ${plural(events, 'event')})`,
  );
  return {
    kind: 'curves',
    id: 'survival',
    name: 'Kaplan-Meier',
    title,
    subtitle: [finding, statement].filter(Boolean).join('; '),
    legend: `Kaplan-Meier curves of ${listOf(sizes, Infinity)}; ${statement}.${split} Ticks are censored subjects${bands ? ', and bands are pointwise 95% confidence intervals' : ''}.${finding && ` ${finding}.`}`,
    xLabel: timeLabel,
    yLabel: 'Survival probability',
    yRange: [0, 1],
    curves: arms.map(({ name, colour, places, steps }) => ({
      name,
      colour,
      points: staircase(steps, 'survival'),
      band: bands ? [...staircase(steps, 'upper'), ...staircase(steps, 'lower').reverse()] : undefined,
      ticks: steps.filter(({ censored }) => censored > 0).map(({ time, survival }) => [time, survival]),
      exits: places.map((place) => times[place]),
    })),
  };
}
