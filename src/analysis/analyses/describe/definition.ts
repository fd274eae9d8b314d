import type { Definition } from '../../base/analysis.ts';
import { SYMBOLS } from '../../base/parameters.ts';
import { COUNT_EVERY_SAMPLE } from '../../shared/model/parameters.ts';

export const definition = {
  id: 'describe',
  version: 1,
  name: 'Descriptive statistics',
  description: 'What are the mean, the spread and the quartiles of each symbol in each group?',
  section: 'describe',
  entitlement: 'analyse',
  groups: { min: 0, mayOverlap: true },
  parameters: { symbols: SYMBOLS, ignore: COUNT_EVERY_SAMPLE },
} as const satisfies Definition;
