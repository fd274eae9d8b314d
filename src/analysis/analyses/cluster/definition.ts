import type { Definition, InputOf } from '../../base/analysis.ts';
import { SYMBOL_CHOICE } from '../../shared/explore/choose-symbols.ts';

export const definition = {
  id: 'cluster',
  needs: 'several-symbols',
  version: 1,
  name: 'Hierarchical clustering',
  description:
    'Sorts samples and symbols into families by how alike they are, and draws them as a heat map with trees.',
  section: 'explore',
  entitlement: 'analyse',
  groups: { min: 0, mayOverlap: true },
  parameters: {
    ...SYMBOL_CHOICE,
    items: {
      type: 'choice',
      label: 'Cluster',
      help: 'What is not clustered keeps its order, with samples arranged by group.',
      options: [
        { value: 'both', label: 'Samples and symbols' },
        { value: 'samples', label: 'Samples' },
        { value: 'symbols', label: 'Symbols' },
      ],
      default: 'both',
    },
    samplesBy: {
      type: 'choice',
      label: 'Place samples by',
      help: 'All symbols show how the samples lie as a whole. A few very variable ones, such as those of sex, can hide that.',
      options: [
        { value: 'all', label: 'All symbols' },
        { value: 'shown', label: 'The symbols shown' },
      ],
      default: 'all',
      shownWhen: { key: 'symbols', values: [''] },
    },
    linkage: {
      type: 'choice',
      label: 'Linkage',
      help: 'How far apart two clusters are: their average distance, their largest, or by how much joining them adds to the spread (Ward).',
      options: [
        { value: 'average', label: 'Average' },
        { value: 'complete', label: 'Complete' },
        { value: 'ward', label: 'Ward' },
      ],
      default: 'average',
    },
    distance: {
      type: 'choice',
      label: 'Distance',
      help: 'Euclidean distance compares the values. Correlation compares their pattern, whatever their size.',
      options: [
        { value: 'euclidean', label: 'Euclidean' },
        { value: 'correlation', label: '1 − correlation' },
      ],
      default: 'euclidean',
    },
    scaling: {
      type: 'choice',
      label: 'Scaling',
      help: 'Z-scores give every symbol a mean of 0 and an SD of 1 before clustering, so that abundant symbols do not decide alone.',
      options: [
        { value: 'z-score', label: 'Z-score of each symbol' },
        { value: 'none', label: 'None' },
      ],
      default: 'z-score',
    },
    sampleClusters: {
      type: 'number',
      label: 'Clusters of samples',
      help: 'The tree is cut into this many clusters, which the table lists.',
      default: 2,
      min: 1,
      integer: true,
      shownWhen: { key: 'items', values: ['both', 'samples'] },
    },
    symbolClusters: {
      type: 'number',
      label: 'Clusters of symbols',
      help: 'The tree is cut into this many clusters, which the table lists.',
      default: 2,
      min: 1,
      integer: true,
      shownWhen: { key: 'items', values: ['both', 'symbols'] },
    },
  },
} as const satisfies Definition;

export type ClusterInput = InputOf<typeof definition>;
