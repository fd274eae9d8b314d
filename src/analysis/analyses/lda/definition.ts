import type { Definition, InputOf } from '../../base/analysis.ts';
import { SYMBOLS } from '../../base/parameters.ts';

export const definition = {
  id: 'lda',
  needs: 'several-symbols',
  version: 1,
  name: 'Linear discriminant analysis',
  description:
    'Finds the mix of symbols that best tells the groups apart, and tests it on samples that it has not seen.',
  section: 'explore',
  entitlement: 'analyse',
  groups: { min: 2 },
  parameters: {
    symbols: {
      ...SYMBOLS,
      help: `${SYMBOLS.help} Do not name symbols because they differed in these same samples: the accuracy would be too high.`,
    },
    top: {
      type: 'number',
      label: 'Most symbols in the model',
      help: 'Those that differ most between the groups are taken. The choice is made afresh in each fold, without its held-out samples.',
      default: 50,
      min: 1,
      integer: true,
    },
    folds: {
      type: 'number',
      label: 'Folds',
      help: 'The samples are dealt into this many parts, and each part is predicted from the others. As many folds as samples is leave-one-out.',
      default: 10,
      min: 2,
      integer: true,
      advanced: true,
    },
    shrinkage: {
      type: 'number',
      label: 'Shrinkage',
      help: 'From 0, which is classical LDA, to 1, which ignores how symbols correlate. Left empty, it is estimated from the data.',
      automatic: true,
      default: null,
      min: 0,
      max: 1,
      advanced: true,
    },
    seed: {
      type: 'number',
      label: 'Seed',
      help: 'The same seed always deals the same folds.',
      default: 1,
      min: 0,
      max: 2_147_483_647,
      integer: true,
      advanced: true,
    },
  },
} as const satisfies Definition;

export type LdaInput = InputOf<typeof definition>;
