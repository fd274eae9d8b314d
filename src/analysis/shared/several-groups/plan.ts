/** Which test the groups get, given the study's design, and its fit. */
import type { Compute } from '../../../common/compute.ts';
import { StarsError } from '../../../common/errors.ts';
import { joinSentences, plural } from '../../../common/wording.ts';
import { questionOf } from '../../../study/questions.ts';
import { requireModelFits } from '../../base/crowded-groups.ts';
import { allPairs, type Pair } from '../../stats/pairs.ts';
import { fitModel } from '../model/fit.ts';
import type { ModelInput } from '../model/parameters.ts';
import { rankedRows } from '../model/rank-rows.ts';
import { reportModel, type ModelReport } from '../model/report.ts';
import { resolveModel, type Model } from '../model/resolve.ts';
import {
  measureSphericity,
  sphericityMethods,
  sphericityReferences,
  treatmentOfSphericity,
} from '../model/sphericity.ts';
import { areFewSymbols } from '../model/spread.ts';
import { MANY_SYMBOLS } from '../model/values.ts';
import { AUTOMATIC_PLANNED_TEST, AUTOMATIC_TEST } from './classical/automatic.ts';
import { FISHER_TEST } from './classical/fisher.ts';
import { KRUSKAL_WALLIS_TEST } from './classical/kruskal-wallis.ts';
import { WELCH_TEST } from './classical/welch.ts';
import { ABSENCE_METHODS, absencesIn } from './modelled/absent.ts';
import { MODEL_TEST } from './modelled/means.ts';
import { fitOwnPairs } from './modelled/own-pairs.ts';
import { RANK_MODEL_TEST } from './modelled/ranks.ts';
import type { OneWayTest, Planned, Setup } from './one-way-test.ts';
import { withPlanned } from './planned.ts';

const CLASSICAL = {
  auto: AUTOMATIC_TEST,
  fisher: FISHER_TEST,
  welch: WELCH_TEST,
  'kruskal-wallis': KRUSKAL_WALLIS_TEST,
} as Record<'auto' | 'fisher' | 'welch' | 'kruskal-wallis', OneWayTest>;

export const ONE_WAY_TESTS: readonly OneWayTest[] = [
  ...Object.values(CLASSICAL),
  AUTOMATIC_PLANNED_TEST as OneWayTest,
  MODEL_TEST,
  RANK_MODEL_TEST,
];

export type GroupsTest = keyof typeof CLASSICAL | 'recommended' | 'moderated' | 'ordinary';

export interface GroupsPlan {
  model: Model;
  test: OneWayTest;
  setup: Setup;
  /** As in the middle of a sentence. */
  name: string;
  /** Its `resolved` names the test, and its `methods` and `references` start with the preparation's. */
  told: ModelReport;
}

const BEYOND_PLAIN = ['partly-repeated', 'uneven-batches', 'test-cannot-adjust'];

function isClassical(test: GroupsTest): test is keyof typeof CLASSICAL {
  return test in CLASSICAL;
}

/** A named test is kept wherever it is valid. Where the design rules it out, its counterpart in the model is used. */
async function modelFor(input: ModelInput, test: GroupsTest, compute: Compute): Promise<Model> {
  const question = { kind: 'groups', takesSingles: isClassical(test) } as const;
  if (!isClassical(test)) return resolveModel(input, question, test, compute);
  try {
    return await resolveModel(input, question, 'plain', compute);
  } catch (error) {
    if (!(error instanceof StarsError && BEYOND_PLAIN.includes(questionOf(error)?.code ?? ''))) throw error;
  }
  const parameters = { ...input.parameters, findColumns: false };
  const model = await resolveModel({ ...input, parameters }, question, 'ordinary', compute);
  const isUnpooled = (test === 'welch' || test === 'auto') && model.subjects === 'independent';
  if (!isUnpooled) return { ...model, input, variances: 'equal' };
  return { ...model, input, variances: areFewSymbols(model) ? 'own' : 'by-group' };
}

function columnsBySubject({ units, subjectOf }: Model): number[][] {
  return [...Map.groupBy(units.columns, (_, unit) => subjectOf[unit]).values()];
}

export function coursesOf({ units, subjectOf, groupOf }: Model): number[][] {
  return Array.from(Map.groupBy(units.columns.keys(), (unit) => subjectOf[unit]).values(), (own) => {
    const course = units.groups.map(() => -1);
    for (const unit of own) course[groupOf[unit]] = units.columns[unit];
    return course;
  });
}

/** The repeated-measures ANOVA, whose pairs are paired t-tests. */
function isPlainlyRepeated({ method, subjects, terms }: Model): boolean {
  return method === 'ordinary' && subjects === 'blocked' && terms.length === 0;
}

/** Undefined where the question does not arise. */
function sphericityOf(model: Model, test: GroupsTest): 'corrected' | 'assumed' | undefined {
  if (model.subjects === 'independent' || model.units.groups.length < 3) return undefined;
  if (test === 'fisher' || test === 'kruskal-wallis') return undefined;
  return treatmentOfSphericity(model, test !== 'recommended' && !isPlainlyRepeated(model));
}

function nameOf({ method, subjects, terms }: Model, byRanks: boolean): string {
  if (byRanks)
    return subjects === 'blocked' && terms.length === 0 ? 'Friedman’s test' : 'an adjusted rank test';
  if (method === 'moderated') return 'moderated ANOVA';
  if (subjects === 'independent') return terms.length > 0 ? 'adjusted ANOVA' : 'one-way ANOVA';
  return subjects === 'blocked' ? 'repeated-measures ANOVA' : 'mixed-model ANOVA';
}

function plainClause({ isRecommended, input }: Model, test: OneWayTest): string {
  if (test !== AUTOMATIC_TEST) return test.name;
  const { length } = input.dataset.symbols;
  const why =
    isRecommended &&
    length > 1 &&
    length < MANY_SYMBOLS &&
    `, as ${plural(length, 'symbol')} are too few for the moderated model`;
  return `Fisher’s ANOVA of each symbol, or Welch’s where the groups differ in size or spread${why || ''}`;
}

/** `pairs` are the differences that will be asked for; they must link every group. */
export async function planGroups(
  input: ModelInput,
  wanted: GroupsTest,
  compute: Compute,
  pairs?: readonly Pair[],
): Promise<GroupsPlan> {
  const found = await modelFor(input, wanted, compute);
  const isPlain = found.method === 'plain' && found.subjects === 'independent';
  const model: Model = found.method === 'plain' && !isPlain ? { ...found, method: 'ordinary' } : found;
  const { units, preparation, subjects, method } = model;
  const members = units.groups.map((group) => Int32Array.from(group.members));
  const resolved = isClassical(wanted) ? wanted : isPlain ? 'auto' : method;
  const treatment = sphericityOf(model, wanted);
  const finished = (told: ModelReport, ...more: (string | false)[]): ModelReport => ({
    ...told,
    resolved: {
      ...told.resolved,
      ...('test' in input.parameters && { test: resolved }),
      ...(treatment && 'sphericity' in input.parameters && { sphericity: treatment }),
    },
    methods: joinSentences(preparation.methods, told.methods, ...more),
    references: [...preparation.references, ...told.references],
  });
  if (isPlain) {
    const test = CLASSICAL[isClassical(wanted) ? wanted : 'auto'];
    const told = finished(reportModel(model));
    const approach = [{ text: plainClause(model, test) }, ...told.approach];
    const record = { ...told.record, test: test.id };
    return { model, test, name: test.name, setup: { members }, told: { ...told, approach, record } };
  }

  const byRanks = wanted === 'kruskal-wallis';
  const strata = subjects === 'blocked' ? columnsBySubject(model) : [units.columns];
  const source = byRanks ? await rankedRows(model.source, strata, compute) : model.source;
  // With random subjects the degrees of freedom depend on the contrasts, so they are always the same ones.
  const needed = subjects === 'random' ? allPairs(members.length) : pairs;
  const asked = (needed ?? units.groups.slice(1).map((_, index) => ({ a: 0, b: index + 1 }))).map(
    ({ a, b }) => ({
      a: Math.min(a, b),
      b: Math.max(a, b),
    }),
  );
  requireModelFits(members.length, asked.length);
  const contrasts = asked.map(({ a, b }) => model.between(a, b));
  const fit = await fitModel({ ...model, source }, contrasts, compute);
  const testsAbsent = method === 'moderated' && input.dataset.scale !== 'counts';
  const absences = testsAbsent ? absencesIn(model, fit.prior) : undefined;
  const isDoubted = treatment === 'corrected';
  const sphericity = isDoubted ? await measureSphericity(model, [true, false], compute) : undefined;
  const courses = isDoubted && isPlainlyRepeated(model) ? coursesOf(model) : undefined;
  const ownPairs = isDoubted && !courses && pairs ? await fitOwnPairs(model, fit, asked, compute) : undefined;
  const [name, test] = [nameOf(model, byRanks), byRanks ? RANK_MODEL_TEST : MODEL_TEST];
  const told = finished(
    reportModel(model, fit),
    !!absences?.size && ABSENCE_METHODS,
    byRanks &&
      `The model was fitted to each symbol’s ranks${subjects === 'blocked' ? ' within each subject' : ''}.`,
    !!sphericity && sphericityMethods(sphericity),
    !!courses && 'Each pair of conditions was judged by the spread of its own differences.',
    !!ownPairs &&
      `So as not to assume sphericity, each pair of conditions was fitted${method === 'moderated' ? ' and moderated' : ''} on its own samples, where they were enough.`,
  );
  const first = { text: `${name}${sphericity ? ', corrected for sphericity' : ''}` };
  return {
    ...{ model, name, test },
    setup: { members, fitted: { fit, pairs: asked, courses, ownPairs, sphericity, absences } },
    told: {
      ...told,
      approach: method === 'moderated' ? told.approach : told.approach.with(0, first),
      record: {
        ...told.record,
        test: test.id,
        pairedErrors: !!courses,
        ...(ownPairs && { ownPairs: true }),
        ...(sphericity && { epsilon: sphericity.kind }),
        testsAbsent,
        pairs: asked.map(({ a, b }) => `${a + 1} ${b + 1}`),
      },
      references: [...told.references, ...sphericityReferences(sphericity)],
    },
  };
}

function comparing(plan: GroupsPlan, planned: Planned): GroupsPlan {
  const { setup, told } = plan;
  const isAutomatic = plan.test === CLASSICAL.auto;
  const test = withPlanned(isAutomatic ? (AUTOMATIC_PLANNED_TEST as OneWayTest) : plan.test, planned);
  const record = {
    ...told.record,
    test: test.id,
    planned: planned.pairs.map(({ a, b }) => `${a + 1} ${b + 1}`),
    plannedMethod: planned.method,
  };
  const first = { text: 'Fisher’s ANOVA of each symbol, or Welch’s where the groups differ in spread' };
  const approach = isAutomatic ? told.approach.with(0, first) : told.approach;
  return { ...plan, test, setup: { ...setup, planned }, told: { ...told, record, approach } };
}

/** The same, where only some pairs are compared. Dunnett's test needs the errors of all. */
export async function planPairs(
  input: ModelInput,
  wanted: GroupsTest,
  planned: Planned,
  compute: Compute,
): Promise<GroupsPlan> {
  return comparing(await planGroups(input, wanted, compute, allPairs(input.groups.length)), planned);
}

/** With an error for each pair, the studentized range gave 9% false positives in 8 subjects, so those pairs get Šídák's correction. */
export async function planAllPairs(
  input: ModelInput,
  wanted: GroupsTest,
  compute: Compute,
): Promise<GroupsPlan> {
  const pairs = allPairs(input.groups.length);
  const plan = await planGroups(input, wanted, compute, pairs);
  const planned: Planned = { pairs, method: 'sidak', described: 'Every pair was compared' };
  const { courses, ownPairs } = plan.setup.fitted ?? {};
  return (courses ?? ownPairs) ? comparing(plan, planned) : plan;
}

/** Where every symbol took the same test, a paper names that one and not the rule's every branch. */
export function asItTurnedOut(plan: GroupsPlan, chosen: readonly string[]): GroupsPlan {
  const { test, told, setup } = plan;
  const taken = [...new Set(chosen)].filter(Boolean);
  const wording = taken.length === 1 ? test.whereAllTook?.[taken[0]] : undefined;
  if (!wording) return plan;
  const { clause, postHoc, ...said } = wording;
  return {
    ...plan,
    test: { ...test, ...said, postHoc: { ...test.postHoc, ...(!setup.planned && postHoc) } },
    told: { ...told, approach: told.approach.with(0, { text: clause }) },
  };
}
