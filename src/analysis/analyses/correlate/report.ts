/** What a correlation with one thing says about how it was made. */
import { formatNumber, joinSentences, listOf, pEquals, plural } from '../../../common/wording.ts';
import { parameterChoice } from '../../../study/questions.ts';
import type { Cell } from '../../base/analysis.ts';
import { numbersOf, type Note, type Output, type Step } from '../../results/result.ts';
import { describeTests } from '../../shared/explore/correlation-tests.ts';
import { CORRELATIONS } from '../../shared/explore/correlation-wording.ts';
import { describeSamples } from '../../shared/explore/sample-colours.ts';
import type { ModelFit } from '../../shared/model/fit.ts';
import { reportModel } from '../../shared/model/report.ts';
import type { Plan } from './plan.ts';

/** What a correlation is partial to; '' for none. */
export function allowedFor({ model }: Plan): string {
  if (!model) return '';
  return listOf(
    [...(model.subjects === 'independent' ? [] : ['the subject']), ...model.terms.map(({ name }) => name)],
    Infinity,
  );
}

function notesOf({ input, target, model }: Plan, tested: number, symbols: number): Note[] {
  const notes: Note[] = [];
  const blanks = target.values.filter(Number.isNaN).length;
  if (blanks > 0)
    notes.push({
      level: 'info',
      text: `${plural(blanks, 'sample has', 'samples have')} no value for ${target.name} and took no part.`,
    });
  if (tested < symbols)
    notes.push({
      level: tested === 0 ? 'warning' : 'info',
      text: `${plural(symbols - tested, 'symbol')} could not be tested. The table gives the reason for each.`,
    });
  if (input.groups.length > 1)
    notes.push({
      level: 'info',
      text: 'The groups are pooled, so a difference between them can appear as a correlation. Choose one group to look within it, or adjust for their column.',
    });
  if (model?.pooling && model.question.kind === 'slope' && model.question.measured)
    notes.push({
      level: 'info',
      text: `Each subject is one point, so this asks whether subjects with more ${target.name} have more of another symbol. Whether the two move together within a subject is another question.`,
      choices: [parameterChoice('Correlate within subjects', { subjects: 'blocked' })],
    });
  return notes;
}

export function reportOn(
  plan: Plan,
  fit: ModelFit | undefined,
  tested: number,
  symbols: number,
): Pick<Output, 'approach' | 'resolved' | 'models' | 'notes' | 'methods' | 'references'> {
  const { input, reader, target, model } = plan;
  const { name } = CORRELATIONS[input.parameters.method];
  const told = model && reportModel(model, fit);
  const partial = allowedFor(plan);
  const fromModel =
    fit &&
    `P-values are those of the slope${input.parameters.method === 'spearman' ? ', with both sides as ranks' : ''}${partial && `, and correlations are partial, given ${partial}`}.`;
  const testing = describeTests(input.parameters, tested, fromModel);
  return {
    approach: [
      { text: `${partial ? 'partial ' : ''}${name} with ${target.name}` },
      ...(told?.approach.slice(model?.method === 'ordinary' ? 1 : 0) ?? []),
    ],
    resolved: { ...told?.resolved, test: model?.method === 'moderated' ? 'moderated' : 'ordinary' },
    models: told && [told.record],
    notes: [...(told?.notes ?? []), ...notesOf(plan, tested, symbols), ...reader.notes],
    methods: joinSentences(
      reader.methods,
      `The ${name} of ${plural(tested, 'symbol')} with ${target.name} was computed in ${describeSamples(input)}, each over the samples that have both values.`,
      told?.methods,
      testing.methods,
      told?.leftOut,
    ),
    references: [...reader.references, ...(told?.references ?? []), ...testing.references],
  };
}

/** Where the p is a model's. */
export function modelSteps(plan: Plan, { table, row }: Cell): Step[] | undefined {
  const { model } = plan;
  if (!model || model.method === 'plain') return undefined;
  const [n, r, slope, df] = ['n', 'r', 'slope', 'df'].map((key) => formatNumber(numbersOf(table, key)[row]));
  const { formula, methods } = reportModel(model);
  const partial = allowedFor(plan);
  const moderated =
    model.method === 'moderated' ? 'With the symbol’s variance drawn towards the other symbols’, its' : 'Its';
  return [
    { title: 'Model', text: joinSentences(methods, `The symbol was fitted with ${formula}.`) },
    {
      title: 'Test of the slope',
      text: `Over ${n} values the slope is ${slope}, and the correlation${partial && `, given ${partial},`} is ${r}. ${moderated} t-test on ${df} degrees of freedom gives ${pEquals(numbersOf(table, 'p')[row], 'two-sided p')}.`,
    },
  ];
}
