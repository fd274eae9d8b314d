import type { Parameters } from '../../base/parameters.ts';
import { MODEL_PARAMETERS } from '../model/parameters.ts';

const { ignore, subjects } = MODEL_PARAMETERS;

/** For a named test, which follows the study's design and takes no further terms. */
export const DESIGN_PARAMETERS = { ignore, subjects } as const satisfies Parameters;

export const GROUPS_PARAMETERS = {
  test: {
    type: 'choice',
    label: 'Test',
    help: 'Recommended follows the study’s design. It is the moderated model from 50 symbols and for counts; with fewer, a linear model where subjects or batches call for one, and else Fisher’s or Welch’s ANOVA.',
    options: [
      { value: 'recommended', label: 'Recommended' },
      { value: 'moderated', label: 'Moderated model' },
      { value: 'ordinary', label: 'Linear model of each symbol' },
      { value: 'auto', label: 'Fisher’s or Welch’s, symbol by symbol' },
      { value: 'fisher', label: 'Fisher’s ANOVA' },
    ],
    default: 'recommended',
  },
  ...MODEL_PARAMETERS,
} as const satisfies Parameters;
