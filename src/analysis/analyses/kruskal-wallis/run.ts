import { defineAnalysis } from '../../base/analysis.ts';
import { oneWayAnalysis } from '../../shared/several-groups/one-way-analysis.ts';
import { definition } from './definition.ts';

export const kruskalWallis = defineAnalysis({
  definition,
  ...oneWayAnalysis<'dunn'>({
    ids: { symbols: 'kruskal-wallis', pairs: 'dunn' },
    pairsKey: 'dunn',
    test: 'kruskal-wallis',
  }),
});
