import type { Definition, InputOf } from '../../base/analysis.ts';
import { SYMBOL_CHOICE } from '../../shared/explore/choose-symbols.ts';
import { CORRELATION_METHOD } from '../../shared/explore/correlation-wording.ts';
import { CORRECTION } from '../../base/parameters.ts';
import { ADJUSTMENT_PARAMETERS } from '../../shared/explore/in-design.ts';

export const definition = {
  id: 'correlation-matrix',
  needs: 'several-symbols',
  version: 1,
  name: 'Correlation matrix',
  description: 'Shows which symbols rise and fall together, for every pair of the symbols that you choose.',
  section: 'explore',
  entitlement: 'analyse',
  groups: { min: 0, mayOverlap: true },
  parameters: { ...SYMBOL_CHOICE, method: CORRELATION_METHOD, ...ADJUSTMENT_PARAMETERS, correct: CORRECTION },
} as const satisfies Definition;

/** Up to this many symbols are drawn in the heat map, and have each of their pairs tested. */
export const MOST_IN_DETAIL = 200;

export type MatrixInput = InputOf<typeof definition>;
