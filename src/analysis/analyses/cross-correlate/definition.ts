import type { Definition } from '../../base/analysis.ts';
import { CORRELATION_METHOD } from '../../shared/explore/correlation-wording.ts';
import { MULTI_DATA, WITH_TYPE } from '../../shared/multi-data/data-types.ts';
import { ADJUSTMENT_PARAMETERS } from '../../shared/explore/in-design.ts';

export const definition = {
  ...MULTI_DATA,
  id: 'cross-correlate',
  version: 3,
  name: 'Correlation across types',
  description:
    'For each symbol, does its value in one type of data follow its value in another, as protein may follow RNA?',
  groups: { min: 0, mayOverlap: true },
  parameters: { with: WITH_TYPE, method: CORRELATION_METHOD, ...ADJUSTMENT_PARAMETERS },
} as const satisfies Definition;
