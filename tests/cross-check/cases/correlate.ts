import { DESIGNS, LARGE_DESIGNS } from '../../analysis/anova/designs.ts';
import { fanningDoses } from '../../analysis/model/diverging.ts';
import { recorded } from '../../analysis/multivariate/studies.ts';
import { caseOf } from '../case.ts';

export const CASES = [
  caseOf('own errors: doses that fan out', () => fanningDoses(60, 'log2'), {
    designed: true,
    parameters: { column: 'Dose' },
  }),
  caseOf('Pearson with gaps', () => recorded('wide'), { parameters: { symbol: 'G14' } }),
  caseOf('exact Spearman in one group', () => recorded('wide'), {
    by: 'Arm',
    levels: ['Treated'],
    parameters: { symbol: 'G01', method: 'spearman' },
  }),
  caseOf('a metadata column', () => recorded('wide'), {
    parameters: { column: 'Age', method: 'spearman', correct: 'bonferroni' },
  }),
  caseOf('tiny p', () => recorded('strong'), { parameters: { symbol: 'G01' } }),
  caseOf('counts', () => recorded('counts'), { parameters: { symbol: 'G02', correct: 'none' } }),
  caseOf('age, in repeated samples', DESIGNS['missed visits'], {
    designed: true,
    parameters: { column: 'Age' },
  }),
  caseOf('the day, by ranks within subjects', DESIGNS['missed visits'], {
    designed: true,
    parameters: { column: 'Day', method: 'spearman' },
  }),
  caseOf('a symbol, in batches', DESIGNS['uneven batches'], {
    by: 'Group',
    designed: true,
    parameters: { symbol: 'G1' },
  }),
  caseOf('a symbol, within subjects', DESIGNS['missed visits'], {
    designed: true,
    parameters: { symbol: 'G1', subjects: 'blocked' },
  }),
  caseOf('the day, in lanes of counts', LARGE_DESIGNS['lanes of counts over visits'], {
    designed: true,
    parameters: { column: 'Day' },
  }),
];
