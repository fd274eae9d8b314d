import type { Definition } from '../../base/analysis.ts';
import { CLINICAL_ANALYSIS } from '../../shared/clinical/define.ts';
import { BINARY_OUTCOME } from '../../shared/clinical/outcome.ts';

export const definition = {
  ...CLINICAL_ANALYSIS,
  id: 'roc',
  name: 'ROC curve',
  description: 'How well does a marker tell those with a condition from those without it?',
  groups: { min: 0, max: 1 },
  parameters: {
    ...BINARY_OUTCOME,
    markers: {
      type: 'variables',
      required: true,
      label: 'Markers',
      help: 'Symbols, or numeric or ordered columns.',
    },
    direction: {
      type: 'choice',
      label: 'The event goes with',
      help: 'Decide this beforehand: letting the data choose makes a useless marker look better than chance.',
      options: [
        { value: 'higher', label: 'Higher values' },
        { value: 'lower', label: 'Lower values' },
      ],
      default: 'higher',
    },
  },
} as const satisfies Definition;
