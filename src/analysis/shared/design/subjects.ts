/** Tests take every sample as independent, which two from one subject are not. */
import type { Design, Input } from '../../base/analysis.ts';
import { SUBJECT } from '../../../study/dataset.ts';
import { groupsOrAll } from '../plot-symbol.ts';
import type { Note } from '../../results/result.ts';
import { listOf, plural } from '../../../common/wording.ts';
import { parameterChoice } from '../../../study/questions.ts';

/** Per group, the subject of each sample that has one. */
export function subjectsOf(design: Design): string[][] {
  const subjects = design.samples.attributes.find(({ name }) => name === SUBJECT)?.values ?? [];
  return groupsOrAll(design).map(({ members }) => members.map((member) => subjects[member]).filter(Boolean));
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
        text: `${describe(within)} several samples in one group. Tests count them as independent, which makes p too small. Keep one sample for each subject, or average them.`,
      },
    ];
  const across = repeated(subjects.flat());
  if (across.length === 0 || paired === true || adjust === SUBJECT) return [];
  const canPair = paired === false && subjects.length === 2 && across.length >= 2;
  return [
    {
      level: 'warning',
      text: `${describe(across)} samples in more than one group, which are analysed as independent. Compare two groups at a time, paired by subject.`,
      choices: canPair ? [parameterChoice('Pair by subject', { paired: true })] : undefined,
    },
  ];
}

/** For a test that the design check does not cover: among all of `columns`, whatever their groups. */
export function repeatedSubjectNotes(
  design: Design,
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

export function correlatedSubjectNotes(design: Design): Note[] {
  return repeatedSubjectNotes(design, 'Use one sample of each subject, or read p with care.');
}
