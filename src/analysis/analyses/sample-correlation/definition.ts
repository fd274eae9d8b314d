import type { Definition, InputOf } from '../../base/analysis.ts';
import { CORRELATION_METHOD } from '../../shared/explore/correlation-wording.ts';
import { SYMBOLS } from '../../base/parameters.ts';

export const definition = {
  id: 'sample-correlation',
  needs: 'matrix',
  version: 1,
  name: 'Sample correlation',
  description: 'Shows how alike every two samples are, which reveals failed, swapped or repeated samples.',
  section: 'explore',
  entitlement: 'analyse',
  groups: { min: 0, mayOverlap: true },
  parameters: { method: CORRELATION_METHOD, symbols: { ...SYMBOLS, advanced: true } },
} as const satisfies Definition;

export type SampleInput = InputOf<typeof definition>;
