import { DOWN_COLOUR, UP_COLOUR } from '../../src/common/colours.ts';
import type { Figure } from '../../src/analysis/results/figure.ts';
import { runningSum } from '../../src/analysis/stats/enrichment-score.ts';

const NAMES = [
  'blood microparticle',
  'oxidoreductase activity, acting on the CH-OH group of donors, NAD or NADP as acceptor',
  'humoral immune response',
  'negative regulation of smooth muscle cell proliferation',
  'membrane repolarization',
];

/** The figures of enrichment, on made-up numbers. */
export function enrichmentFigures(): Figure[] {
  const caption = { name: 'Terms', title: 'Gene Ontology', legend: 'A legend.' };
  const terms = NAMES.map((name, row) => ({
    ...{ id: `T${row}`, name, count: 4 + 30 * row, p: 10 ** (3 * row - 14) },
    ...{ effect: 2.5 - 1.1 * row, series: Number(row > 2) },
  }));
  const series = [
    { name: 'Up', colour: UP_COLOUR },
    { name: 'Down', colour: DOWN_COLOUR },
  ];
  const metric = Float64Array.from({ length: 3000 }, (_, place) => ((1500 - place) / 700) ** 3);
  const places = Int32Array.from({ length: 14 }, (_, member) => member ** 3);
  const { before, after } = runningSum(places, metric.map(Math.abs));
  return [
    ...(['dot', 'p-bar', 'effect-bar'] as const).map((mark) => ({
      ...{ ...caption, kind: 'terms' as const, id: `terms-${mark}`, mark, terms, series },
      ...{
        effectLabel: 'Normalised enrichment score',
        countLabel: 'Leading-edge genes',
        pLabel: 'adjusted p',
      },
    })),
    {
      ...{
        ...caption,
        kind: 'running-score',
        id: 'running-score',
        line: series[0],
        score: Math.max(...after),
      },
      members: Array.from(places, (place, at) => ({
        symbol: `G${place}`,
        rank: place + 1,
        before: before[at],
        after: after[at],
      })),
      metric,
      metricLabel: 'Signed z-score',
    },
  ];
}
