import { defineAnalysis } from '../../base/analysis.ts';
import { oneWayAnalysis } from '../../shared/several-groups/one-way-analysis.ts';
import { definition } from './definition.ts';
import { KRUSKAL_WALLIS_TEST } from './test.ts';

export const kruskalWallis = defineAnalysis({
  definition,
  ...oneWayAnalysis(KRUSKAL_WALLIS_TEST, 'dunn'),
});
