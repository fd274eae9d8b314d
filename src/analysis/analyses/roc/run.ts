import type { InputOf } from '../../base/analysis.ts';
import { defineClinical, type Finding } from '../../shared/clinical/define.ts';
import { withInterval } from '../../shared/clinical/effects.ts';
import { checkCases, outcomeStrata, withoutVariable } from '../../shared/clinical/cases.ts';
import { eventsOf } from '../../shared/clinical/events.ts';
import { REFERENCES } from '../../shared/clinical/references.ts';
import { column, LIMITS, REMARK } from '../../results/columns.ts';
import { tableOf } from '../../results/table.ts';
import {
  completeCases,
  pick,
  scoresOf,
  type Variable,
  type VariableReader,
} from '../../shared/clinical/variables.ts';
import { colourAt } from '../../../common/colours.ts';
import { refuse } from '../../../common/errors.ts';
import { sum } from '../../stats/descriptives.ts';
import { rocCurve, type Roc, type RocPoint } from '../../stats/roc.ts';
import { formatNumber, listOf, plural } from '../../../common/wording.ts';
import { parameterChoice } from '../../../study/questions.ts';
import { definition } from './definition.ts';

const MOST_MARKERS = 10;
const MARKER = column('marker', 'Marker', 'text');
const POINT = [
  {
    ...column('cutoff', 'Cut-off'),
    help: 'A value at the cut-off, or beyond it in the marker’s direction, counts as positive.',
  },
  column('sensitivity', 'Sensitivity'),
  column('specificity', 'Specificity'),
];
const COLUMNS = [
  MARKER,
  column('cases', 'With the event', 'integer'),
  column('controls', 'Without', 'integer'),
  column('auc', 'AUC'),
  ...LIMITS,
  ...POINT,
  REMARK,
  column('direction', 'The event goes with', 'text'),
];

type Direction = 'higher' | 'lower';
type MarkerRoc = Roc & { marker: string; direction: Direction; cases: number; controls: number };

function curveOf(marker: Variable, events: Float64Array, direction: Direction): MarkerRoc {
  const sign = direction === 'higher' ? 1 : -1;
  const values = scoresOf(marker);
  const places = completeCases([values, events]);
  const cases = sum(pick(events, places));
  const controls = places.length - cases;
  if (Math.min(cases, controls) < 2)
    refuse(
      `“${marker.label}” has ${plural(cases, 'value')} with the event and ${controls} without, and a curve needs 2 of each. Check the outcome and its value.`,
    );
  const roc = rocCurve(
    pick(values, places).map((value) => sign * value),
    pick(events, places),
  );
  return {
    ...roc,
    marker: marker.label,
    direction,
    cases,
    controls,
    points: roc.points.map((point) => ({ ...point, cutoff: sign * point.cutoff })),
  };
}

/** Youden's: the greatest sum, and of equal sums the most specific. */
function bestPoint(points: readonly RocPoint[]): RocPoint {
  const merit = ({ sensitivity, specificity }: RocPoint): number => sensitivity + specificity;
  return points.reduce((best, point) => (merit(point) > merit(best) + 1e-12 ? point : best));
}

async function analyse(input: InputOf<typeof definition>, reader: VariableReader): Promise<Finding> {
  const { outcome, eventValue, markers, direction } = input.parameters;
  const condition = await reader.one(outcome);
  const found = eventsOf(condition, eventValue, true);
  const { events, meaning, notes } = found;
  const variables = await reader.all(markers);
  if (variables.length > MOST_MARKERS)
    refuse(`${plural(variables.length, 'marker')} are chosen, and ${MOST_MARKERS} fit. Choose fewer.`);
  const scored = variables.map((marker) => ({ ...marker, values: scoresOf(marker) }));
  const needs = {
    strata: outcomeStrata(found),
    remedies: (culprit: Variable) => withoutVariable('markers', markers, culprit),
  };
  // Each curve has its own subjects, of whom one marker may lack most.
  for (const marker of scored)
    checkCases(input, completeCases([events, marker.values]), { ...needs, variables: [marker] });
  const curves = variables.map((marker) => {
    const curve = curveOf(marker, events, direction === 'lower' ? 'lower' : 'higher');
    return direction === 'auto' && curve.auc < 0.5 - 1e-12 ? curveOf(marker, events, 'lower') : curve;
  });
  const falling = curves.filter((curve) => curve.direction === 'lower').map(({ marker }) => marker);
  const directions =
    falling.length === 0
      ? 'Higher values indicate the event.'
      : falling.length === curves.length
        ? 'Lower values indicate the event.'
        : `Lower values of ${listOf(falling, Infinity)} indicate the event, and higher values of the rest.`;
  const areas = listOf(
    curves.map(
      ({ marker, auc, lower, upper }) =>
        `${Number.isNaN(lower) ? formatNumber(auc, 3) : withInterval(auc, lower, upper)} for ${marker}`,
    ),
    Infinity,
  );
  const reversed = curves.filter(({ auc }) => direction !== 'auto' && auc < 0.5).map(({ marker }) => marker);
  const onACurve = completeCases([events]).filter((place) =>
    scored.some(({ values }) => !Number.isNaN(values[place])),
  );
  const other = direction === 'higher' ? 'lower' : 'higher';
  const title = `ROC curve for ${meaning}`;
  return {
    title,
    summary: `The area under the curve is ${areas}. ${directions}`,
    tables: [
      tableOf(
        'roc',
        'Markers',
        COLUMNS,
        curves.map(({ points, ...curve }) => ({
          ...curve,
          ...bestPoint(points),
          reason: Number.isNaN(curve.lower)
            ? 'No interval: the marker separates perfectly, or is constant'
            : '',
        })),
      ),
      tableOf(
        'cutoffs',
        'Cut-offs',
        [MARKER, ...POINT],
        curves.flatMap(({ marker, points }) => points.map((point) => ({ marker, ...point }))),
      ),
    ],
    figures: [
      {
        kind: 'curves',
        id: 'roc',
        name: 'ROC',
        title,
        legend: `${title}. The area under the curve (AUC) is ${areas}. ${directions} The dashed line is a marker that tells nothing.`,
        xLabel: '1 − specificity',
        yLabel: 'Sensitivity',
        yRange: [0, 1],
        diagonal: true,
        curves: curves.map(({ marker, auc, points }, index) => ({
          name: `${falling.includes(marker) ? 'Low ' : ''}${marker} (AUC ${auc.toFixed(2)})`,
          colour: colourAt(index),
          points: [
            [0, 0],
            ...points.map(({ sensitivity, specificity }): [number, number] => [1 - specificity, sensitivity]),
          ],
        })),
      },
    ],
    notes: [
      ...notes,
      {
        level: 'info',
        text: 'The cut-off was chosen on these same samples, so it will do less well on new ones.',
      },
      ...(reversed.length > 0
        ? [
            {
              level: 'warning' as const,
              text: `The area is below 0.5 for ${listOf(reversed)}: there the event goes with ${other} values.`,
              choices: [parameterChoice(`Use ${other} values`, { direction: other })],
            },
          ]
        : []),
      ...checkCases(input, onACurve, { ...needs, variables: [condition, ...scored] }),
    ],
    methods: `Empirical ROC curves were drawn for ${meaning} (${listOf(
      curves.map(({ marker, cases, controls }) => `${marker}: ${cases} with and ${controls} without it`),
      Infinity,
    )}). ${directions}${direction === 'auto' ? ' The direction was taken from the data.' : ''} Areas have 95% confidence intervals by DeLong’s method, and the cut-off maximises the sum of sensitivity and specificity.`,
    references: [REFERENCES.deLong],
    scored: variables,
  };
}

export const roc = {
  ...defineClinical(definition, analyse),
  skipsByDefault: ['zerosMissing', 'log2'] as const,
};
