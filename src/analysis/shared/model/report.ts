/** What was done and why: for the reader, for a paper, for a recipe and for the R script. */
import { formatCount, formatNumber, joinSentences, listOf, plural } from '../../../common/wording.ts';
import { headingOf } from '../../../study/design-columns.ts';
import { parameterChoice } from '../../../study/questions.ts';
import { namesIn } from '../../base/variable-names.ts';
import type { Clause, ModelRecord, Note, Settings } from '../../results/result.ts';
import { ignoring, leavingOut } from './adjustments.ts';
import type { ModelFit } from './fit.ts';
import type { Term } from './layout.ts';
import { OWN_ERRORS_REFERENCES } from './own-errors.ts';
import { hasOwnSlopes, OWN_SLOPES_REFERENCE, RANDOM_SLOPES_REFERENCE } from './own-slopes.ts';
import { modelParametersOf } from './parameters.ts';
import type { Model } from './resolve.ts';
import { hasLoosePairs, subjectClassesOf, varianceClassesOf } from './spread.ts';
import { arePartnered } from './subjects.ts';

export const MODERATION_REFERENCE =
  'Smyth GK (2004). Linear models and empirical Bayes methods for assessing differential expression in microarray experiments. Statistical Applications in Genetics and Molecular Biology 3, article 3.';
const VOOM_REFERENCE =
  'Law CW, Chen Y, Shi W, Smyth GK (2014). voom: precision weights unlock linear model analysis tools for RNA-seq read counts. Genome Biology 15, R29.';

export interface ModelReport {
  /** The first names the method, unless that is plain. */
  approach: Clause[];
  resolved: Settings;
  record: ModelRecord;
  /** Such as "a linear model of the group, the subject and Batch (as 2 categories)". */
  formula: string;
  /** After the preparation's. It leaves the samples that were left out to `notes` and `leftOut`. */
  methods: string;
  leftOut: string;
  references: string[];
  notes: Note[];
}

function hasVoom({ method, input }: Model): boolean {
  return method === 'moderated' && input.dataset.scale === 'counts';
}

function describeTerm({ name, as, levels }: Term): string {
  return `${name} (as ${as === 'slope' ? 'a slope' : plural(levels, 'category', 'categories')})`;
}

export function describeFormula(model: Model): string {
  const { question, crossed, subjects, terms, units } = model;
  const parts = [
    ...(question.kind === 'slope' ? [question.name] : []),
    ...(units.groups.length > 1 ? ['the group'] : []),
    ...(crossed ? [crossed.name, `their interaction`] : []),
    ...(subjects === 'independent' || hasLoosePairs(model)
      ? []
      : [`the subject${subjects === 'random' ? ' (as a random effect)' : ''}`]),
    ...terms.map(describeTerm),
  ];
  const weights = hasVoom(model)
    ? ', on log2 counts per million with voom precision weights (Law et al. 2014)'
    : '';
  return `a linear model of ${listOf(parts, Infinity)}${weights}`;
}

function subjectCount({ subjectOf }: Model): number {
  return new Set(subjectOf).size;
}

function pooledAs({ pooling }: Model): string {
  return pooling === 'sum' ? 'summed' : 'averaged';
}

/** '' where no unit has several samples. */
export function describePooling(model: Model): string {
  const { pooling, members, subject } = model;
  if (!pooling) return '';
  const how = `${pooledAs(model)}${pooling === 'geometric-mean' ? ' on the log scale' : ''}`;
  return `Samples of one subject (${subject && headingOf(subject)}) in one condition were ${how} as technical replicates, which made ${formatCount(members.length)} values of ${plural(members.flat().length, 'sample')}; n counts subjects.`;
}

function methodClause({ method, isRecommended, input: { dataset } }: Model): Clause[] {
  if (method === 'plain') return [];
  if (method === 'ordinary') return [{ text: 'a linear model of each symbol' }];
  const isCounts = dataset.scale === 'counts';
  const why = isCounts
    ? 'the values are counts'
    : `${formatCount(dataset.symbols.length)} symbols share what they know of the noise`;
  return [
    { text: `a moderated model${isCounts ? ' with TMM and voom' : ''}${isRecommended ? `, as ${why}` : ''}` },
  ];
}

function subjectClauses(model: Model): Clause[] {
  const { input, subject, subjects, subjectOf, members, pooling } = model;
  if (!subject) return [];
  const partnered = arePartnered(subjectOf);
  const repeated = new Set(subjectOf.filter((_, unit) => partnered[unit])).size;
  const independent = { label: 'Take them as independent', parameters: { subjects: 'independent' } };
  const clauses: (Clause | false | undefined)[] = [
    pooling && {
      text: `replicates ${pooledAs(model)}, as ${plural(members.flat().length, 'sample')} come from ${plural(subjectCount(model), 'subject')} (${headingOf(subject)})`,
      change: { label: 'Take every sample as independent', parameters: ignoring(input, subject.name) },
    },
    subjects === 'blocked' && {
      text: `${members.length === 2 * repeated ? 'paired' : 'blocked'} by ${headingOf(subject)}, as ${plural(repeated, 'subject is', 'subjects are')} in several conditions`,
      change: independent,
    },
    hasOwnSlopes(model) && { text: 'tested against how the subjects’ own slopes differ' },
    subjects === 'random' && {
      text: `${hasLoosePairs(model) ? `errors by ${headingOf(subject)}` : `${headingOf(subject)} as a random effect`}, as the question lies partly between subjects and ${formatCount(repeated)} of ${formatCount(subjectCount(model))} are repeated`,
      change: independent,
    },
    subjects === 'independent' &&
      repeated > 0 && {
        text: `not paired, though ${plural(repeated, 'subject is', 'subjects are')} in several conditions`,
        change: repeated > 1 ? { label: 'Pair them', parameters: { subjects: 'auto' } } : undefined,
      },
  ];
  return clauses.filter((clause) => !!clause);
}

function termClause({ input }: Model, term: Term): Clause {
  const why = {
    batch: `, which holds ${term.as === 'slope' ? 'the batches' : plural(term.levels, 'batch', 'batches')}`,
    covariate: ', a covariate of the design',
    chosen: '',
    found: `, which is balanced and explains ${Math.round(100 * (term.explains ?? 0))}% of the variance`,
  };
  return {
    text: `adjusted for ${term.name}${why[term.origin]}`,
    change: { label: `Leave ${term.name} out`, parameters: leavingOut(input, term) },
  };
}

function leftOutClauses({ input, omitted }: Model): Clause[] {
  const ignored = namesIn(modelParametersOf(input).ignore);
  return [
    ...omitted.map((name) => ({
      text: `without ${name}, which this test cannot adjust for`,
      change: { label: 'Use the recommended test', parameters: { test: 'recommended' } },
    })),
    ...ignored.map((name) => ({
      text: `without ${name}, as chosen`,
      change: {
        label: `Allow for ${name}`,
        parameters: { ignore: ignored.filter((other) => other !== name).join('\n') },
      },
    })),
  ];
}

function describeSpread(model: Model, variances: number[]): string {
  const { names } = varianceClassesOf(model);
  const [most, least] = [Math.max(...variances), Math.min(...variances)];
  const [noisiest, steadiest] = [most, least].map((variance) => names[variances.indexOf(variance)]);
  return `the SD in ${noisiest} is ${formatNumber(Math.sqrt(most / least), 3)} times that in ${steadiest}`;
}

/** What has a variance of its own. */
function classNoun(model: Model): string {
  const { kind } = varianceClassesOf(model);
  if (kind === 'level' && model.question.kind === 'slope') return `level of ${model.question.name}`;
  return kind === 'crossed' ? `level of ${model.crossed?.name}` : kind;
}

function describeVariances(model: Model, fit?: ModelFit): string | undefined {
  if (fit?.groupVariances)
    return `a variance for each ${classNoun(model)}, as ${describeSpread(model, fit.groupVariances)}`;
  if (!fit?.ownErrors) return undefined;
  const { kind, sizes = [] } = subjectClassesOf(model) ?? {};
  const [least, most] = [Math.min(...sizes), Math.max(...sizes)];
  const why = kind !== 'level' && least < most ? `, as n ranges from ${least} to ${most}` : '';
  return `a variance for each ${classNoun(model)}${why}`;
}

function describeFit(model: Model, fit: ModelFit): string {
  const { method, terms } = model;
  const { prior } = fit;
  const found = terms.filter(({ origin }) => origin === 'found').map(({ name }) => name);
  return joinSentences(
    `Each symbol was fitted with ${describeFormula(model)}${method === 'moderated' && model.subjects !== 'random' ? `, and its variance was moderated by empirical Bayes (Smyth 2004; prior degrees of freedom ${formatNumber(prior.df, 3)})` : ''}.`,
    found.length > 0 &&
      `${listOf(found)} entered the model for being balanced across the conditions and explaining much of the variance of the symbols.`,
    hasOwnSlopes(model) &&
      'As subjects may differ in slope, the slope’s error and degrees of freedom were cluster-robust by subject (Bell and McCaffrey 2002).',
    hasOwnSlopes(model) &&
      model.subjects === 'random' &&
      'The error had the small-sample correction of Mancl and DeRouen (2001).',
    describeWeighting(model, fit),
  );
}

/** How random subjects and the variances of the groups were fitted; '' where the model has neither. */
export function describeWeighting(model: Model, { groupVariances, ownErrors }: ModelFit): string {
  return joinSentences(
    model.subjects === 'random' &&
      !hasLoosePairs(model) &&
      `Each symbol’s variances within and between subjects were estimated from their mean squares${model.method === 'moderated' ? ', each moderated by empirical Bayes (Smyth 2004)' : ''}, and the degrees of freedom by Satterthwaite’s approximation.`,
    groupVariances &&
      `Samples were weighted by a variance for each ${classNoun(model)}, common to all symbols: ${describeSpread(model, groupVariances)}.`,
    ownErrors &&
      `Each ${classNoun(model)} kept its own variance: errors were heteroscedasticity-consistent (HC2, MacKinnon and White 1985)${model.subjects === 'independent' ? '' : ' by subject'}, with degrees of freedom as in Welch’s test (Huynh 1978).`,
  );
}

function describeLeftOut({ leftOut }: Model, most: number): string {
  if (leftOut.length === 0) return '';
  const samples = leftOut.map(({ sample, reason }) => `${sample} (${reason})`);
  return `${plural(leftOut.length, 'sample was', 'samples were')} not tested: ${listOf(samples, most)}.`;
}

function notesOn(model: Model, fit?: ModelFit): Note[] {
  const notes: Note[] =
    model.leftOut.length > 0 ? [{ level: 'warning', text: describeLeftOut(model, 8) }] : [];
  for (const { name, origin, numeric, levels, as } of model.terms) {
    if (origin !== 'chosen' || !numeric || levels <= 2) continue;
    notes.push({
      level: 'info',
      text: `${name} was treated as ${as === 'slope' ? 'a slope: a straight-line effect' : `${levels} categories, like batches`}.`,
      choices: [
        as === 'slope'
          ? parameterChoice('Treat as categories', { adjustAs: 'category' })
          : parameterChoice('Treat as a slope', { adjustAs: 'slope' }),
      ],
    });
  }
  if (fit?.prior.mostlyConstant)
    notes.push({
      level: 'warning',
      text: 'More than half of the symbols do not vary within the groups, which makes the moderated test unreliable. Filter them out first.',
    });
  return notes;
}

/** Only the options that the analysis has. */
function resolvedOf({ input, terms, subjects }: Model, fit?: ModelFit): Settings {
  const found = terms.filter(({ origin }) => origin === 'found').map(({ name }) => name);
  const settings = {
    adjust: [...namesIn(modelParametersOf(input).adjust), ...found].join('\n'),
    findColumns: false,
    subjects,
    variances: fit?.groupVariances ? 'by-group' : fit?.ownErrors ? 'own' : 'equal',
  };
  return Object.fromEntries(Object.entries(settings).filter(([key]) => key in input.parameters));
}

function recordOf(model: Model, fit?: ModelFit): ModelRecord {
  const { question, method, subject, subjects, pooling, needed, terms, crossed } = model;
  return {
    question: question.kind,
    measured: question.kind === 'slope' && question.measured === true,
    method,
    subject: subject?.name ?? '',
    subjects,
    pooling: pooling ?? 'none',
    needed,
    categories: terms.filter(({ as }) => as === 'category').map(({ name }) => name),
    terms: terms.map(({ name }) => name),
    crossed: crossed?.name ?? '',
    crossedLevels: crossed?.levels ?? [],
    groupVariances: fit?.groupVariances !== undefined,
    ...(fit?.groupVariances && { varianceClasses: varianceClassesOf(model).kind }),
    ...(fit?.ownErrors && { ownErrors: subjectClassesOf(model)?.kind ?? 'group' }),
    ...(hasOwnSlopes(model) && { ownSlopes: true }),
  };
}

/** `fit` is absent for a plain test. */
export function reportModel(model: Model, fit?: ModelFit): ModelReport {
  const option = ['variances', 'cellVariances'].find((key) => key in model.input.parameters);
  const text = describeVariances(model, fit);
  const change = option && { change: { label: 'Use one variance', parameters: { [option]: 'equal' } } };
  const variances: Clause[] = text ? [{ text, ...change }] : [];
  return {
    approach: [
      ...methodClause(model),
      ...subjectClauses(model),
      ...model.terms.map((term) => termClause(model, term)),
      ...variances,
      ...leftOutClauses(model),
    ],
    resolved: resolvedOf(model, fit),
    record: recordOf(model, fit),
    formula: describeFormula(model),
    methods: joinSentences(describePooling(model), fit && describeFit(model, fit)),
    leftOut: describeLeftOut(model, Infinity),
    references: [
      ...(hasVoom(model) ? [VOOM_REFERENCE] : []),
      ...(fit?.ownErrors ? OWN_ERRORS_REFERENCES : []),
      ...(hasOwnSlopes(model) ? [OWN_SLOPES_REFERENCE] : []),
      ...(hasOwnSlopes(model) && model.subjects === 'random' ? [RANDOM_SLOPES_REFERENCE] : []),
      ...(model.method === 'moderated' ? [MODERATION_REFERENCE] : []),
    ],
    notes: notesOn(model, fit),
  };
}
