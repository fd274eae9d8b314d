import { DESIGNS } from '../../analysis/anova/designs.ts';
import { noise, recorded } from '../../analysis/multivariate/studies.ts';
import { caseOf } from '../case.ts';

export const CASES = [
  caseOf('gaps and constants', () => recorded('wide'), { parameters: { symbols: '*' } }),
  caseOf('Spearman of the most variable', () => recorded('wide'), {
    parameters: { top: 30, method: 'spearman' },
  }),
  caseOf('counts', () => recorded('counts'), {
    by: 'Group',
    levels: ['A'],
    parameters: { symbols: 'G1*, G0*' },
  }),
  caseOf('several blocks', () => noise(700, 20, 3, { missing: 0.001 }), { parameters: { symbols: '*' } }),
  caseOf('technical replicates', DESIGNS['technical replicates'], { by: 'Group', designed: true }),
  caseOf('ranks in batches', DESIGNS['uneven batches'], {
    designed: true,
    parameters: { method: 'spearman' },
  }),
];
