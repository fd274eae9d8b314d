/** For tests that take every sample as independent, which two from one subject are not. */
import type { Design, Input } from '../../base/analysis.ts';
import { SUBJECT } from '../../../study/dataset.ts';
import { groupsOrAll } from '../plot-symbol.ts';
import type { Note } from '../../results/result.ts';
import { listOf, plural } from '../../../common/wording.ts';
import { parameterChoice } from '../../../study/questions.ts';

/** Per group, the subject of each sample that has one. */
export function subjectsOf(input: Design & Pick<Input, 'design'>): string[][] {
  const column = input.design ? input.design.subject : SUBJECT;
  const subjects = input.samples.attributes.find(({ name }) => name === column)?.values ?? [];
  return groupsOrAll(input).map(({ members }) => members.map((member) => subjects[member]).filter(Boolean));
}

function repeated(names: string[]): string[] {
  return [...Map.groupBy(names, (name) => name)]
    .filter(([, copies]) => copies.length > 1)
    .map(([name]) => name);
}

export function subjectWarnings(input: Input): Note[] {
  const { paired, adjust } = input.parameters;
  const subjects = subjectsOf(input);
  const describe = (names: string[]): string =>
    `${plural(names.length, 'subject')} (${listOf(names, 3)}) ${names.length === 1 ? 'has' : 'have'}`;
  const within = [...new Set(subjects.flatMap(repeated))];
  if (within.length > 0)
    return [
      {
        level: 'warning',
        text: `${describe(within)} several samples in one group. This test counts them as independent, which makes p too small. A group comparison or ANOVA with the study’s design counts each subject once.`,
      },
    ];
  const across = repeated(subjects.flat());
  if (across.length === 0 || paired === true || adjust === SUBJECT) return [];
  const canPair = paired === false && subjects.length === 2 && across.length >= 2;
  return [
    {
      level: 'warning',
      text: `${describe(across)} samples in more than one group, which are analysed as independent. A group comparison or ANOVA with the study’s design compares each subject with itself.`,
      choices: canPair ? [parameterChoice('Pair by subject', { paired: true })] : undefined,
    },
  ];
}

/** For a test that the design check does not cover: among all of `columns`, whatever their groups. */
export function repeatedSubjectNotes(
  design: Design & Pick<Input, 'design'>,
  remedy = 'For repeated measures, compare two groups paired by subject.',
): Note[] {
  const names = repeated(subjectsOf({ ...design, groups: [] }).flat());
  if (names.length === 0) return [];
  return [
    {
      level: 'warning',
      text: `${plural(names.length, 'subject has', 'subjects have')} several samples here (${listOf(names, 3)}), and this test takes every sample as independent. ${remedy}`,
    },
  ];
}
