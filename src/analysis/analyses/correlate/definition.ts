import type { Definition, InputOf } from '../../base/analysis.ts';
import { CORRELATION_METHOD } from '../../shared/explore/correlation-wording.ts';
import { CORRECTION } from '../../base/parameters.ts';
import { ADJUSTMENT_PARAMETERS } from '../../shared/explore/in-design.ts';
import { MODEL_PARAMETERS, SLOPES } from '../../shared/model/parameters.ts';

export const definition = {
  id: 'correlate',
  needs: 'several-symbols',
  version: 1,
  name: 'Correlate with one',
  description: 'Finds the symbols that rise or fall with one symbol, or with a number such as age or dose.',
  section: 'explore',
  entitlement: 'analyse',
  groups: { min: 0, mayOverlap: true },
  parameters: {
    symbol: { type: 'symbol', label: 'Symbol', help: 'The symbol that every other is correlated with.' },
    column: {
      type: 'attribute',
      types: ['numeric'],
      label: 'Or a metadata column',
      help: 'A column of numbers, such as age, in place of a symbol.',
    },
    method: CORRELATION_METHOD,
    ...ADJUSTMENT_PARAMETERS,
    subjects: MODEL_PARAMETERS.subjects,
    slopes: SLOPES,
    findColumns: MODEL_PARAMETERS.findColumns,
    variances: MODEL_PARAMETERS.variances,
    test: {
      type: 'choice',
      label: 'Test',
      help: 'Recommended is the moderated test for Pearson’s correlation with a column, from 50 symbols on and for counts. It learns the noise from all symbols, and leaves the correlation as it is.',
      options: [
        { value: 'recommended', label: 'Recommended' },
        { value: 'moderated', label: 'Moderated' },
        { value: 'ordinary', label: 'Each symbol on its own' },
      ],
      default: 'recommended',
      advanced: true,
    },
    correct: CORRECTION,
  },
} as const satisfies Definition;

export type CorrelateInput = InputOf<typeof definition>;
