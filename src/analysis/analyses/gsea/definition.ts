import type { Definition } from '../../base/analysis.ts';
import { ENRICHMENT_PARAMETERS, ON_LISTS } from '../../shared/enrichment/parameters.ts';

export const MOST_PERMUTATIONS = 1_000_000;

export const definition = {
  ...ON_LISTS,
  id: 'gsea',
  needs: 'matrix',
  version: 1,
  name: 'Gene set enrichment (GSEA)',
  description: 'Which functions and pathways lean up or down as a whole, with no cut-off on single genes?',
  parameters: {
    ranking: {
      type: 'sets',
      takes: 'ranking',
      label: 'Ranking',
      help: 'Every tested gene with a score that is high for up and low for down. A result’s symbols are ranked by the signed z-score of their p.',
    },
    ...ENRICHMENT_PARAMETERS,
    permutations: {
      type: 'number',
      label: 'Permutations',
      help: 'How many random sets of each size are drawn. No p can be much below 2 divided by this.',
      default: 10_000,
      min: 100,
      max: MOST_PERMUTATIONS,
      integer: true,
      advanced: true,
    },
    seed: {
      type: 'number',
      label: 'Seed',
      help: 'The same seed gives the same p-values, on any computer.',
      default: 1,
      min: 0,
      max: 2 ** 31 - 1,
      integer: true,
      advanced: true,
    },
  },
} as const satisfies Definition;
