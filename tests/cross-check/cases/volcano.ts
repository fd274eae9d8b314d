import { PLOTS } from '../../analysis/model/studies.ts';
import { designedCase } from '../designed-case.ts';
import { studyOf } from '../../support/study.ts';
import { caseOf } from '../case.ts';
import { awkwardCase } from '../two-group-case.ts';

/** Most subjects change one way, one makes up for them all, and some do not change. */
function equalMeans() {
  const changes = [...new Array<number>(20).fill(1), -20, ...new Array<number>(10).fill(0)];
  const visits = (sign: number) => changes.flatMap((change, subject) => [subject, subject + sign * change]);
  return studyOf(
    { UP: visits(1), DOWN: visits(-1) },
    {
      Subject_title: changes.flatMap((_, subject) => [`P${subject}`, `P${subject}`]),
      Visit: changes.flatMap(() => ['A', 'B']),
    },
  );
}

export const CASES = [
  designedCase('switched off', PLOTS.switchedOff),
  awkwardCase('usual', '50-55'),
  awkwardCase('any change', '8-11', { leastChange: 0, level: 0.2, correct: 'none' }, 'linear'),
  caseOf('pairs with equal means', equalMeans, { by: 'Visit', parameters: { paired: true, leastChange: 0 } }),
];
