/** Turns "this question on this study" into a model. */
import type { Compute } from '../../../common/compute.ts';
import { refuse } from '../../../common/errors.ts';
import { plural, quoted } from '../../../common/wording.ts';
import type { Attribute } from '../../../study/dataset.ts';
import { ask } from '../../../study/questions.ts';
import { headingOf } from '../../../study/design-columns.ts';
import { namesIn } from '../../base/variable-names.ts';
import { analysedRows, type Preparation } from '../../prepare/analysed-values.ts';
import type { RowSource } from '../../prepare/read-rows.ts';
import type { Explanation } from '../../results/result.ts';
import type { Design } from '../../stats/model/linear-model.ts';
import { adjustmentsOf, checkBalanced, RECOMMENDED_TEST, termsFor } from './adjustments.ts';
import { FEWEST_SYMBOLS, findBalancedColumns } from './balanced-columns.ts';
import { assess, designFor, type Layout, type Subjects, type Term } from './layout.ts';
import { modelParametersOf, type ModelInput } from './parameters.ts';
import { askedColumn, pose, type Posed, type Question } from './question.ts';
import { sampledRows } from './sampled-rows.ts';
import {
  arePartnered,
  askAboutOneSubject,
  askAboutPartlyRepeated,
  chooseSubjects,
  subjectColumnOf,
  subjectIndexes,
} from './subjects.ts';
import { variancesFor } from './spread.ts';
import { groupOfSamples, poolingFor, replicatesOf, unitsOf, type Pooling, type Units } from './units.ts';
import { checkMostlyFilled, usableSamples, type Needed } from './usable-samples.ts';
import { loggedRows, suitsModeration } from './values.ts';

/** `plain` has nothing to model, and leaves the analysis to its classical test. */
export type Method = 'moderated' | 'ordinary' | 'plain';

/** Whatever is per unit follows `units.columns`, which go group by group. */
export interface Model extends Posed {
  input: ModelInput;
  question: Question;
  method: Method;
  isRecommended: boolean;
  units: Units;
  /** Per unit: its samples in the input. */
  members: number[][];
  /** Where some unit has several. */
  pooling?: Pooling;
  subject?: Attribute;
  subjects: Subjects;
  subjectOf: Int32Array;
  terms: Term[];
  /** The design's columns that a plain test goes without. */
  omitted: string[];
  /** The columns in which a blank left a sample out. */
  needed: string[];
  leftOut: Explanation['leftOut'];
  design: Design;
  /** `by-group` is common to all symbols, and `own` is each symbol's. `auto` is `by-group` if the fit finds them to differ. */
  variances: 'auto' | 'equal' | 'by-group' | 'own';
  source: RowSource;
  /** Whether the values that are tested are logarithms. */
  logged: boolean;
  preparation: Preparation;
}

function layoutOf(input: ModelInput, question: Question, members: number[][], subject?: Attribute): Layout {
  const subjectOf = subjectIndexes(subject, members);
  return { posed: pose(input, question, members), subjects: 'independent', subjectOf, terms: [] };
}

function checkPartners({ groups }: ModelInput, { posed }: Layout, kept: boolean[], subject: string): void {
  const sizes = groups.map(
    (_, group) => kept.filter((is, unit) => is && posed.groupOf[unit] === group).length,
  );
  const fewest = Math.min(kept.filter(Boolean).length, ...sizes);
  if (fewest >= 2) return;
  const where =
    groups.length === 2 ? `both ${groups.map(({ name }) => quoted(name)).join(' and ')}` : undefined;
  refuse(
    `${fewest === 0 ? 'No' : 'Only one'} subject has a sample in ${where ?? 'each of the conditions'}, and a paired test needs at least 2. Give the samples of one person or animal the same ${subject}, or turn pairing off.`,
  );
}

function checkEstimable(input: ModelInput, layout: Layout, question: Question, pooledBy?: Attribute): void {
  const { df, variances } = assess(layout);
  const { crossed, groupOf } = layout.posed;
  const lone = input.groups.find((_, group) => groupOf.indexOf(group) === groupOf.lastIndexOf(group));
  if (pooledBy && lone && input.groups.length === 2)
    askAboutOneSubject(input, pooledBy, `The group ${quoted(lone.name)} has 1 subject, and a test needs 2.`);
  if (crossed && variances.includes(Infinity)) {
    const lacking = input.groups.flatMap(({ name }, group) =>
      crossed.levels
        .filter((_, level) => !groupOf.some((own, unit) => own === group && crossed.values[unit] === level))
        .map((level) => `${quoted(name)} has no sample with ${quoted(level)}`),
    );
    refuse(
      `This study cannot tell whether the effect differs by ${quoted(crossed.name)}: ${lacking[0] ?? 'it does not vary within the groups'}. Leave that level out of the groups, or choose another column.`,
    );
  }
  if (question.kind === 'slope' && variances.includes(Infinity))
    refuse(
      `${quoted(question.name)} does not vary${layout.subjects === 'blocked' ? ' within a subject' : input.groups.length > 1 ? ' within the groups' : ''} in these samples, so it has no slope. Choose another.`,
    );
  if (df >= 1) return;
  const tooFew = `${plural(groupOf.length, pooledBy ? 'subject is' : 'sample is', pooledBy ? 'subjects are' : 'samples are')} too few: nothing is left to measure the noise by.`;
  if (pooledBy) askAboutOneSubject(input, pooledBy, tooFew);
  refuse(`${tooFew} Add samples, or ask a simpler question.`);
}

/** Counts are filtered by the smallest cell of an interaction, so that a symbol of one cell alone is kept. */
function cellsOf(units: Units, { crossed, groupOf }: Posed): readonly { members: number[] }[] {
  if (crossed?.as !== 'category') return units.groups;
  const cells = Map.groupBy(units.columns, (_, unit) => `${groupOf[unit]} ${crossed.values[unit]}`);
  return Array.from(cells.values(), (members) => ({ members }));
}

function keeping(units: Units, kept: readonly boolean[]): Units {
  const columns = units.columns.filter((_, unit) => kept[unit]);
  const isKept = new Set(columns);
  const groups = units.groups.map((group) => ({
    ...group,
    members: group.members.filter((member) => isKept.has(member)),
  }));
  return { ...units, columns, groups };
}

export async function resolveModel(
  input: ModelInput,
  question: Question,
  wanted: Method | 'recommended',
  compute: Compute,
): Promise<Model> {
  const { dataset, design, groups, samples } = input;
  const parameters = modelParametersOf(input);
  const ignored = namesIn(parameters.ignore);
  const isPlain = wanted === 'plain';
  const isModerated = wanted === 'moderated' || (wanted === 'recommended' && suitsModeration(dataset));
  const asked = askedColumn(input, question);
  const about = question.kind === 'slope' ? quoted(question.name) : 'the groups';
  const subject = subjectColumnOf(input);

  const possible = adjustmentsOf(input, asked?.name);
  const chosen = possible.find(({ origin }) => origin === 'chosen')?.column.name;
  if (isPlain && chosen !== undefined)
    ask(
      `This test cannot adjust for ${quoted(chosen)}. Choose the recommended test, or remove the covariate.`,
      {
        code: 'test-cannot-adjust',
        place: { column: chosen },
        choices: [RECOMMENDED_TEST],
      },
    );
  const adjustments = possible.filter(({ origin }) => !isPlain || origin === 'batch');
  checkMostlyFilled(input, adjustments);
  const needs = (column: Attribute): Needed => ({ name: column.name, valueOf: (at) => column.values[at] });
  const needed = [
    ...adjustments.map(({ column }) => needs(column)),
    ...(asked ? [asked] : []),
    ...(subject && !design ? [needs(subject)] : []),
  ];
  const takesSingles = question.kind === 'slope' || (question.kind === 'groups' && question.takesSingles);
  const usable = usableSamples(input, needed, groups.length > 2 || takesSingles ? 1 : 2);

  const groupOf = groupOfSamples(input);
  const conditionOf = (sample: number): string => `${groupOf.get(sample)} ${asked?.valueOf(sample)}`;
  const all = replicatesOf(
    usable.samples,
    design && !ignored.includes(subject?.name ?? '') ? subject : undefined,
    conditionOf,
  );
  const pooling = all.length < usable.samples.length ? poolingFor(input, isModerated) : undefined;
  const whole = layoutOf(input, question, all, subject);
  const subjects = chooseSubjects(input, whole);
  if (isPlain && subject && subjects === 'random') askAboutPartlyRepeated(subject);
  const kept = subjects === 'blocked' ? arePartnered(whole.subjectOf) : all.map(() => true);
  if (subject && subjects === 'blocked') checkPartners(input, whole, kept, headingOf(subject));
  const members = all.filter((_, unit) => kept[unit]);
  const bare = { ...(kept.includes(false) ? layoutOf(input, question, members, subject) : whole), subjects };
  const isBare = isPlain || (!isModerated && wanted !== 'ordinary' && adjustments.length === 0);
  // A classical test has its own word on too few samples.
  if (pooling || !isBare || question.kind === 'interaction')
    checkEstimable(input, bare, question, pooling && subject);
  const named = adjustments.length > 0 ? termsFor(input, bare, adjustments, members, about) : [];
  if (isPlain) checkBalanced(input, bare, named, about);

  const everyUnit = await unitsOf(input, all, pooling ?? 'mean', compute);
  const units = keeping(everyUnit, kept);
  // Samples without a partner help to scale the counts for the other tests, but are no part of the moderated model.
  const { source, ...preparation } = await (isModerated
    ? loggedRows({ ...units, groups: cellsOf(units, bare.posed) }, compute)
    : analysedRows({ ...everyUnit, columns: everyUnit.columns.toSorted((a, b) => a - b) }, compute));

  const taken = new Set([asked?.name, subject?.name, ...ignored, ...needed.map(({ name }) => name)]);
  const searches =
    design && !isPlain && parameters.findColumns && parameters.adjustAs === 'auto' && !dataset.ofColumns;
  const found =
    searches && dataset.symbols.length >= FEWEST_SYMBOLS
      ? findBalancedColumns(
          { ...bare, terms: named },
          samples.attributes.filter(({ name }) => !taken.has(name)),
          members,
          () => sampledRows(source, units.columns),
          question.kind === 'slope' && question.measured ? undefined : about,
        )
      : [];
  const terms = isPlain ? [] : [...named, ...found];
  const needsModel =
    wanted === 'ordinary' || terms.length > 0 || subjects === 'random' || question.kind === 'interaction';
  const alone = all.flatMap((own, unit) => (kept[unit] ? [] : own));
  const reason = groups.length === 2 ? 'no partner in the other group' : 'its subject has no other sample';
  const model: Omit<Model, 'variances'> = {
    ...bare.posed,
    ...{ input, question, units, members, pooling, subject, subjects, terms, source, preparation },
    method: isModerated ? 'moderated' : needsModel ? 'ordinary' : 'plain',
    isRecommended: wanted === 'recommended',
    subjectOf: bare.subjectOf,
    omitted: isPlain
      ? [
          ...named,
          ...possible.filter(({ origin }) => origin === 'covariate').map(({ column }) => column),
        ].map(({ name }) => name)
      : [],
    needed: needed
      .filter(({ valueOf }) => input.columns.some((at) => valueOf(at) === ''))
      .map(({ name }) => name),
    leftOut: [...usable.leftOut, ...alone.map((sample) => ({ sample: samples.ids[sample], reason }))],
    design: designFor({ ...bare, terms }),
    logged: isModerated || dataset.scale !== 'linear',
  };
  return { ...model, variances: variancesFor(model) };
}
