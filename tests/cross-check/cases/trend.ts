import { DESIGNS, LARGE_DESIGNS, timeCourse } from '../../analysis/anova/designs.ts';
import { awkwardStudy } from '../../analysis/anova/studies.ts';
import { fanningDoses, ownSlopes } from '../../analysis/model/diverging.ts';
import { noisyTopDose } from '../../analysis/model/noisy-few.ts';
import { caseOf } from '../case.ts';

export const CASES = [
  caseOf('own errors', () => noisyTopDose(4, 13), { designed: true, parameters: { column: 'Dose' } }),
  caseOf('spread: doses that fan out', () => fanningDoses(60, 'counts'), {
    designed: true,
    parameters: { column: 'Dose' },
  }),
  caseOf('sphericity: random subjects’ own slopes', () => ownSlopes(60, 10, 'counts'), {
    designed: true,
    parameters: { column: 'Week' },
  }),
  caseOf('a slope, with missed visits', DESIGNS['missed visits'], {
    designed: true,
    parameters: { column: 'Day' },
  }),
  caseOf('numbered labels, in one arm', DESIGNS['missed visits'], {
    by: 'Arm',
    levels: ['Vehicle'],
    designed: true,
    parameters: { column: 'Group', shape: 'any' },
  }),
  caseOf('an age with blanks', awkwardStudy, { parameters: { column: 'Age' } }),
  caseOf('doses in steps', DESIGNS['unequal groups'], { parameters: { column: 'Group', spacing: 'steps' } }),
  caseOf('lanes of counts', LARGE_DESIGNS['lanes of counts over visits'], {
    designed: true,
    parameters: { column: 'Day' },
  }),
  caseOf('profiles of four shapes', () => timeCourse(120), {
    designed: true,
    parameters: { column: 'Day', shape: 'any' },
  }),
];
