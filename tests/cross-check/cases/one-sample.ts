import { PLOTS } from '../../analysis/model/studies.ts';
import { designedCase } from '../designed-case.ts';
import { awkwardStudy } from '../../analysis/two-groups/studies.ts';
import { caseOf } from '../case.ts';

export const CASES = [
  designedCase('moderated replicates', { ...PLOTS.replicates, limit: 7 }, { reference: 9 }),
  caseOf('automatic', () => awkwardStudy('8-11'), { parameters: { reference: 5 } }),
  caseOf('ranks in one group', () => awkwardStudy('8-11'), {
    by: 'Group',
    levels: ['A'],
    parameters: { test: 'signed-rank', reference: 3 },
  }),
  caseOf('counts', () => awkwardStudy('counts-3-3'), { parameters: { test: 't', reference: 10 } }),
];
