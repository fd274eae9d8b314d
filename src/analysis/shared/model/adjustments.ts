/** The columns whose effects are taken out, and the refusals where the study cannot bear one. */
import { refuse } from '../../../common/errors.ts';
import { plural, quoted } from '../../../common/wording.ts';
import { levelsOf, type Attribute } from '../../../study/dataset.ts';
import { attributeNamed } from '../../../study/lookup.ts';
import { ask, type Choice } from '../../../study/questions.ts';
import { MOST_CODES, type TermKind } from '../../../study/terms.ts';
import { namesIn } from '../../base/variable-names.ts';
import { assess, BALANCED, efficiency, termOf, type Layout, type Term } from './layout.ts';
import { modelParametersOf, type ModelInput } from './parameters.ts';

export interface Adjustment {
  column: Attribute;
  origin: Term['origin'];
}

const NO_BATCH = '(blank)';

export function ignoring(input: ModelInput, name: string): { ignore: string } {
  return { ignore: [...namesIn(modelParametersOf(input).ignore), name].join('\n') };
}

/** The options that take a column out of the model. */
export function leavingOut(
  input: ModelInput,
  { name, origin }: Pick<Term, 'name' | 'origin'>,
): Record<string, string> {
  if (origin !== 'chosen') return ignoring(input, name);
  const adjust = namesIn(modelParametersOf(input).adjust).filter((other) => other !== name);
  const { batches = [], covariates = [] } = input.design ?? {};
  return {
    adjust: adjust.join('\n'),
    ...([...batches, ...covariates].includes(name) && ignoring(input, name)),
  };
}

/** The design's batches and covariates, and those that were chosen. `asked` is the question's own column. */
export function adjustmentsOf(input: ModelInput, asked?: string): Adjustment[] {
  const { samples, design } = input;
  const parameters = modelParametersOf(input);
  const chosen = namesIn(parameters.adjust);
  if (asked !== undefined && chosen.includes(asked))
    refuse(`${quoted(asked)} is what is asked about, so it cannot be adjusted for too. Remove it there.`);
  const skipped = new Set([asked, ...chosen, ...namesIn(parameters.ignore)]);
  const from = (origin: Term['origin'], names: readonly string[] = []): Adjustment[] =>
    names
      .filter((name) => origin === 'chosen' || !skipped.has(name))
      .map((name) => {
        const column = attributeNamed(samples, name);
        // Samples whose batch went unrecorded are kept, as a batch of their own.
        const isKept = origin === 'batch' && !column.isQuantity;
        const values = isKept ? column.values.map((value) => value || NO_BATCH) : column.values;
        return { column: { ...column, values }, origin };
      });
  return [
    ...from('batch', design?.batches),
    ...from('covariate', design?.covariates),
    ...from('chosen', chosen),
  ];
}

function kindFor(input: ModelInput, { column, origin }: Adjustment, samples: number[]): TermKind | undefined {
  const { adjustAs } = modelParametersOf(input);
  if (origin === 'batch' && !column.isQuantity) return 'category';
  if (origin !== 'chosen' || adjustAs === 'auto') return undefined;
  if (adjustAs !== 'counted') return adjustAs;
  const numbers = levelsOf(samples.map((sample) => column.values[sample])).map(Number);
  const areCodes = numbers.length <= MOST_CODES && numbers.every(Number.isInteger);
  return areCodes || numbers.some(Number.isNaN) ? 'category' : 'slope';
}

function remediesFor(input: ModelInput, term: Term, label: string): Choice[] {
  const mayBeSlope = term.origin === 'chosen' && term.numeric && term.as === 'category' && term.levels > 2;
  return [
    ...(mayBeSlope ? [{ label: 'Treat it as a slope', action: { parameters: { adjustAs: 'slope' } } }] : []),
    { label, action: { parameters: leavingOut(input, term) } },
  ];
}

/** With no design, a chosen column that is partly redundant is taken for a mistake. */
function refuseRedundant({ name }: Term, layout: Layout): never {
  return refuse(
    layout.subjects === 'blocked'
      ? `The covariate ${quoted(name)} is confounded with the subjects: pairing already accounts for what is the same in both samples of a subject. Remove it, or choose another column.`
      : layout.terms.length > 0
        ? `The covariate ${quoted(name)} repeats what the other covariates say. Remove one of them.`
        : `The covariate ${quoted(name)} varies too little for its size to be told from a constant. Subtract its smallest value, or choose another column.`,
  );
}

/** The terms that add something to the layout. `about` names the question, as in "the groups". */
export function termsFor(
  input: ModelInput,
  start: Layout,
  adjustments: readonly Adjustment[],
  members: readonly number[][],
  about: string,
): Term[] {
  const samples = members.flat();
  let layout = start;
  let before = assess(start);
  for (const adjustment of adjustments) {
    const { column, origin } = adjustment;
    const term = termOf(column, members, origin, kindFor(input, adjustment, samples));
    const named = `The ${origin === 'batch' ? 'batch column' : 'covariate'} ${quoted(term.name)}`;
    const place = { column: term.name };
    if (term.levels < 2 && origin === 'chosen')
      refuse(
        `${named} is ${quoted(column.values[samples[0]])} in every sample, so there is nothing to adjust for. Remove it, or choose another column.`,
      );
    if (term.levels < 2) continue;
    const next = { ...layout, terms: [...layout.terms, term] };
    const after = assess(next);
    if (efficiency(before, after) === 0)
      ask(
        `${named} is confounded with ${about}: the two change together, so this study cannot tell their effects apart. Any difference that is found without it may come from ${term.name} alone.`,
        { code: 'confounded', place, choices: remediesFor(input, term, `Go on without ${term.name}`) },
      );
    if (!input.design && before.df - after.df < term.columns.length) refuseRedundant(term, layout);
    if (after.df === before.df) continue;
    if (after.df < 1)
      ask(
        `With ${quoted(term.name)} in the model, ${plural(members.length, 'sample')} are too few: the design is confounded, and nothing is left to measure the noise by.`,
        { code: 'too-many-terms', place, choices: remediesFor(input, term, `Go on without ${term.name}`) },
      );
    [layout, before] = [next, after];
  }
  return layout.terms;
}

export const RECOMMENDED_TEST: Choice = {
  label: 'Use the recommended test',
  action: { parameters: { test: 'recommended' } },
  isLikely: true,
};

/** A test with no model is still valid where the batches are balanced, though less sensitive. */
export function checkBalanced(
  input: ModelInput,
  start: Layout,
  batches: readonly Term[],
  about: string,
): void {
  const uneven = batches.find(
    (term) => efficiency(assess(start), assess({ ...start, terms: [term] })) < BALANCED,
  );
  if (uneven)
    ask(
      `The batches of ${quoted(uneven.name)} are spread unevenly over ${about}, so their effect can pass for a finding, and this test cannot allow for them.`,
      {
        code: 'uneven-batches',
        place: { column: uneven.name },
        choices: [RECOMMENDED_TEST, ...remediesFor(input, uneven, `Go on without ${uneven.name}`)],
      },
    );
}
