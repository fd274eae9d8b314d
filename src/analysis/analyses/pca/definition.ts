import type { Definition, InputOf } from '../../base/analysis.ts';
import { SYMBOLS } from '../../base/parameters.ts';

export const definition = {
  id: 'pca',
  needs: 'several-symbols',
  version: 1,
  name: 'Principal component analysis',
  description:
    'Maps the samples so that similar ones lie close together, which shows groups, batches and outliers.',
  section: 'explore',
  entitlement: 'analyse',
  groups: { min: 0 },
  parameters: {
    use: {
      type: 'choice',
      label: 'With groups, use',
      help: 'All symbols show whether the groups separate unaided. Symbols chosen because they differ will separate the groups even in pure noise.',
      options: [
        { value: 'all', label: 'All symbols' },
        { value: 'significant', label: 'Symbols that differ (p < 0.05)' },
      ],
      default: 'all',
    },
    scaling: {
      type: 'choice',
      label: 'Scaling',
      help: 'When only centred, symbols that vary more count for more. Unit variance suits symbols with different units, and is the automatic choice for the columns of a sheet.',
      options: [
        { value: 'auto', label: 'Automatic' },
        { value: 'centred', label: 'Centred' },
        { value: 'unit-variance', label: 'Unit variance' },
      ],
      default: 'auto',
    },
    xComponent: {
      type: 'number',
      label: 'Component across',
      help: 'The component on the horizontal axis.',
      default: 1,
      min: 1,
      integer: true,
    },
    yComponent: {
      type: 'number',
      label: 'Component up',
      help: 'The component on the vertical axis.',
      default: 2,
      min: 1,
      integer: true,
    },
    symbols: { ...SYMBOLS, advanced: true },
    gaps: {
      type: 'choice',
      label: 'Symbols with missing values',
      help: 'Automatic leaves them out, unless they are most of the symbols that half of the samples show. Then their gaps are estimated from the first two components.',
      options: [
        { value: 'auto', label: 'Automatic' },
        { value: 'leave-out', label: 'Always leave them out' },
      ],
      default: 'auto',
      advanced: true,
    },
    components: {
      type: 'number',
      label: 'Components',
      help: 'How many components to report. Left empty, as many as explain 90% of the variance.',
      automatic: true,
      default: null,
      min: 2,
      integer: true,
      advanced: true,
    },
    loadings: {
      type: 'number',
      label: 'Components with loadings',
      help: 'The loadings table has a column for each of this many leading components.',
      default: 10,
      min: 2,
      integer: true,
      advanced: true,
    },
  },
} as const satisfies Definition;

export type PcaInput = InputOf<typeof definition>;

export function hasUnitVariance({ dataset, parameters: { scaling } }: PcaInput): boolean {
  return scaling === 'auto' ? dataset.ofColumns === true : scaling === 'unit-variance';
}

export const SELECTION_LEVEL = 0.05;
export const VARIANCE_SHARE = 0.9;
