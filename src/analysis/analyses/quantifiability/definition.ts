import type { Definition, InputOf } from '../../base/analysis.ts';
import { SYMBOLS } from '../../base/parameters.ts';
import { COUNT_EVERY_SAMPLE } from '../../shared/model/parameters.ts';

export const definition = {
  id: 'quantifiability',
  needs: 'matrix',
  version: 1,
  name: 'Quantifiability',
  description: 'In what share of each group’s samples does each symbol have a usable value?',
  section: 'describe',
  entitlement: 'analyse',
  groups: { min: 0, mayOverlap: true },
  parameters: {
    limitOfDetection: {
      type: 'number',
      label: 'Limit of detection',
      help: 'Only values above this are usable, in the units of the data. Left empty, any value that is present is usable.',
      default: null,
    },
    symbols: SYMBOLS,
    ignore: COUNT_EVERY_SAMPLE,
  },
} as const satisfies Definition;

export type QuantifiabilityInput = InputOf<typeof definition>;
