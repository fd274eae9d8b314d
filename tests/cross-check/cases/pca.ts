import { noise, recorded } from '../../analysis/multivariate/studies.ts';
import { PLOTS, simulate } from '../../analysis/model/studies.ts';
import { caseOf } from '../case.ts';

export const CASES = [
  caseOf('gaps and constants', () => recorded('wide')),
  caseOf('chosen by three groups', () => recorded('wide'), {
    by: 'Group',
    parameters: { use: 'significant' },
  }),
  caseOf('chosen by two groups', () => recorded('wide'), {
    by: 'Group',
    levels: ['C', 'A'],
    parameters: { use: 'significant' },
  }),
  caseOf('more samples than symbols', () => recorded('tall'), {
    parameters: { scaling: 'unit-variance', yComponent: 8 },
  }),
  caseOf('counts', () => recorded('counts'), {
    by: 'Group',
    parameters: { use: 'all', symbols: 'G1*, G0*' },
  }),
  ...['centred', 'unit-variance'].map((scaling) =>
    caseOf(`mostly gaps, ${scaling}`, () => simulate({ ...PLOTS.switchedOff, limit: 9 }), {
      parameters: { scaling },
    }),
  ),
  caseOf('every component', () => noise(3000, 400, 1, { shift: 1 }), { parameters: { components: 400 } }),
];
