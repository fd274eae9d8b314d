import type { Parameter } from '../../base/parameters.ts';
import type { CorrelationMethod } from '../../stats/correlation-blocks.ts';

export const CORRELATION_METHOD = {
  type: 'choice',
  label: 'Correlation',
  help: 'Pearson measures how well a straight line fits. Spearman uses ranks, so it suits curves and resists outliers.',
  options: [
    { value: 'pearson', label: 'Pearson' },
    { value: 'spearman', label: 'Spearman (ranks)' },
  ],
  default: 'pearson',
} as const satisfies Parameter;

export const CORRELATIONS: Record<
  CorrelationMethod,
  { name: string; letter: string; label: string; reference: string }
> = {
  pearson: {
    name: 'Pearson correlation',
    letter: 'r',
    label: 'Pearson’s r',
    reference:
      'Pearson K (1895). Note on regression and inheritance in the case of two parents. Proceedings of the Royal Society of London 58, 240–242.',
  },
  spearman: {
    name: 'Spearman rank correlation',
    letter: 'ρ',
    label: 'Spearman’s ρ',
    reference:
      'Spearman C (1904). The proof and measurement of association between two things. American Journal of Psychology 15, 72–101.',
  },
};
