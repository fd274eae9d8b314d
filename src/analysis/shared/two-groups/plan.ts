import type { Compute } from '../../../common/compute.ts';
import { SUBJECT, type Attribute, type Dataset, type Samples } from '../../../study/dataset.ts';
import { refuse } from '../../../common/errors.ts';
import type { Group } from '../../../study/groups/group.ts';
import { attributeNamed } from '../../../study/lookup.ts';
import { analysedRows, countsPreparation, type Preparation } from '../../prepare/analysed-values.ts';
import { plainLog, voomLogCpm, type RowSource } from '../../prepare/read-rows.ts';
import { scaleCounts, type CountsInput } from '../../prepare/scale-counts.ts';
import type { Explanation } from '../../results/result.ts';
import type { Correction } from '../../stats/adjust-p.ts';
import type { Design } from '../../stats/model/linear-model.ts';
import type { TestChoice } from '../../stats/two-groups.ts';
import { plural } from '../../../common/wording.ts';
import { covariateOf, designOf, type Covariate } from './design.ts';
import type { ComparisonInput } from './parameters.ts';

/** Everything that is settled before the first symbol is tested. */
export interface Plan {
  dataset: Dataset;
  samples: Samples;
  /** With the members that are tested; if paired, pair by pair. */
  a: Group;
  b: Group;
  test: TestChoice | 'moderated';
  paired: boolean;
  correction: Correction;
  covariate?: Covariate;
  design: Design;
  leftOut: Explanation['leftOut'];
  source: RowSource;
  /** Whether the values that are tested are logarithms. */
  logged: boolean;
  preparation: Preparation;
}

function chooseTest({ dataset, parameters: { test, adjust } }: ComparisonInput): Plan['test'] {
  if (test === 'recommended') return dataset.scale === 'counts' || adjust ? 'moderated' : 'auto';
  if (adjust && test !== 'moderated')
    refuse(
      `Only the moderated test can adjust for “${adjust}”. Choose the moderated test, or remove the covariate.`,
    );
  return test;
}

function checkSize({ name, members }: Group, before: Group, needed: Attribute[]): void {
  if (members.length >= 2) return;
  const blanks = needed.filter(({ values }) => before.members.some((sample) => values[sample] === ''));
  const columns = blanks.map((attribute) => `“${attribute.name}”`).join(' and ');
  refuse(
    `The group “${name}” has ${plural(members.length, 'sample')}${columns && ` with a value in ${columns}`}, and a comparison needs at least 2 in each group. ${columns ? 'Fill in the blanks' : 'Add samples to it'}, or choose another group.`,
  );
}

export function samplesBySubject(
  { name, members }: Group,
  subjects: string[],
  ids: string[],
): Map<string, number> {
  const bySubject = new Map<string, number>();
  for (const sample of members) {
    const other = bySubject.get(subjects[sample]);
    if (other !== undefined)
      refuse(
        `The subject “${subjects[sample]}” is twice in the group “${name}” (${ids[other]} and ${ids[sample]}), so its samples cannot be paired. Exclude one of them, or correct ${SUBJECT}.`,
      );
    bySubject.set(subjects[sample], sample);
  }
  return bySubject;
}

function pairUp([a, b]: Group[], subjects: string[], ids: string[]): Group[] {
  const [inA, inB] = [a, b].map((group) => samplesBySubject(group, subjects, ids));
  const both = [...inA.keys()].filter((subject) => inB.has(subject));
  if (both.length < 2)
    refuse(
      `${both.length === 0 ? 'No' : 'Only one'} subject has a sample in both “${a.name}” and “${b.name}”, and a paired test needs at least 2. Give the samples of one person or animal the same ${SUBJECT}, or turn pairing off.`,
    );
  return [
    { ...a, members: both.flatMap((subject) => inA.get(subject) ?? []) },
    { ...b, members: both.flatMap((subject) => inB.get(subject) ?? []) },
  ];
}

/** The moderated test always works on logarithms. */
async function loggedRows(
  input: CountsInput,
  compute: Compute,
): Promise<Preparation & { source: RowSource }> {
  const { matrix, scale } = input.dataset;
  if (scale === 'counts') {
    const scaled = await scaleCounts(input, compute);
    return { ...countsPreparation(scaled), source: { matrix, transform: voomLogCpm(scaled) } };
  }
  const rows = await analysedRows({ ...input, dataset: { ...input.dataset, scale: 'log2' } }, compute);
  if (scale === 'log2') return rows;
  const source = { matrix, transform: plainLog(Int32Array.from(input.columns)) };
  return {
    ...rows,
    source,
    methods: 'Values were log2-transformed, with those of 0 or less treated as missing.',
  };
}

export async function planComparison(input: ComparisonInput, compute: Compute): Promise<Plan> {
  const { dataset, samples } = input;
  const { paired, adjust, adjustAs, correct } = input.parameters;
  const test = chooseTest(input);
  const adjusted = adjust ? attributeNamed(samples, adjust) : undefined;
  const subject = paired ? attributeNamed(samples, SUBJECT) : undefined;
  const needed = [adjusted, subject].filter((attribute) => attribute !== undefined);
  const blankIn = (sample: number): Attribute | undefined =>
    needed.find(({ values }) => values[sample] === '');

  const filled = input.groups.map((group) => ({
    ...group,
    members: group.members.filter((sample) => !blankIn(sample)),
  }));
  filled.forEach((group, index) => checkSize(group, input.groups[index], needed));
  const [a, b] = subject ? pairUp(filled, subject.values, samples.ids) : filled;
  const tested = [...a.members, ...b.members];
  const isTested = new Set(tested);
  const leftOut = input.columns
    .filter((sample) => !isTested.has(sample))
    .map((sample) => {
      const blank = blankIn(sample);
      return {
        sample: samples.ids[sample],
        reason: blank ? `blank in ${blank.name}` : 'no partner in the other group',
      };
    });

  const covariate = adjusted && covariateOf(adjusted, tested, adjustAs);
  const design = designOf(
    a.members.length,
    b.members.length,
    subject && tested.map((sample) => subject.values[sample]),
    covariate,
  );

  // Samples without a partner help to scale the counts for the other tests, but are no part of the linear model.
  const groups = test === 'moderated' ? [a, b] : filled;
  const columns = groups.flatMap((group) => group.members);
  if (test !== 'moderated') columns.sort((first, second) => first - second);
  const { source, ...preparation } = await (test === 'moderated' ? loggedRows : analysedRows)(
    { dataset, samples, groups, columns },
    compute,
  );
  const logged = test === 'moderated' || dataset.scale !== 'linear';
  return {
    dataset,
    samples,
    a,
    b,
    test,
    paired,
    correction: correct,
    covariate,
    design,
    leftOut,
    source,
    logged,
    preparation,
  };
}
