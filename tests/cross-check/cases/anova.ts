import { DESIGNS, LARGE_DESIGNS } from '../../analysis/anova/designs.ts';
import { awkwardStudy, countsStudy, linearStudy } from '../../analysis/anova/studies.ts';
import { caseOf } from '../case.ts';

const parameters = { tukey: true, test: 'fisher' };

export const CASES = [
  caseOf('awkward symbols', awkwardStudy, { by: 'Dose', parameters }),
  caseOf('two groups, Bonferroni', awkwardStudy, {
    by: 'Site',
    parameters: { correct: 'bonferroni', test: 'fisher' },
  }),
  caseOf('linear values', linearStudy, { by: 'Dose', parameters }),
  caseOf('counts', countsStudy, { by: 'Dose', parameters }),
  caseOf('awkward symbols, by default', awkwardStudy, { by: 'Dose', parameters: { tukey: true } }),
  caseOf('awkward symbols, adjusted', awkwardStudy, {
    by: 'Dose',
    parameters: { tukey: true, adjust: 'Age' },
  }),
  ...Object.entries({ ...DESIGNS, ...LARGE_DESIGNS }).map(([name, study]) =>
    caseOf(name, study, { by: 'Group', designed: true, parameters: { tukey: true } }),
  ),
];
