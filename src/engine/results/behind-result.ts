/** What needs a result's data as well as its output: a symbol's own plot, and the story of a p-value. */
import type { AnyAnalysis, Input } from '../../analysis/base/analysis.ts';
import { refuse } from '../../common/errors.ts';
import type { Figure } from '../../analysis/results/figure.ts';
import { figureWithGeneNames } from '../../analysis/base/genes/name-output.ts';
import { annotateFigureOfTypes } from '../../analysis/shared/multi-data/other-types.ts';
import { allTypes } from '../../analysis/shared/multi-data/data-types.ts';
import { annotateExplanation, annotateFigure } from '../../analysis/prepare/annotate.ts';
import type { ResolvedInput } from '../../analysis/base/resolve-input.ts';
import { rowCountOf, type Explanation, type Table } from '../../analysis/results/result.ts';
import { analysisNamed, preparedInput, hasZScores } from '../../analysis/analyses/run-analysis.ts';
import { figureInZScores } from '../../analysis/results/z-scores.ts';
import { listOf } from '../../common/wording.ts';
import type { CallContext } from '../method.ts';
import { checksumOf, type Result } from '../session.ts';
import { resolvedRequest } from './resolved-request.ts';
import { figureOfSheet } from '../../analysis/shared/sheet/figures.ts';
import { inWords } from '../../study/words.ts';
import { wordsOf } from '../words.ts';

/** A figure id with this prefix names the plot of one symbol. */
export const SYMBOL_FIGURE = 'symbol:';
const TERM_FIGURE = 'term:';

/** The input that the result was computed from, which outlives changes to groups but not to the data. */
export async function inputOf(
  { record, output }: Result,
  { session, compute, annotations }: CallContext,
): Promise<ResolvedInput & { analysis: AnyAnalysis }> {
  const analysis = analysisNamed(record.request.analysis);
  if (record.projectId !== session.project.id || record.dataChecksum !== checksumOf(session.receipt)) {
    refuse(`The data behind “${record.name}” has been replaced. Run it again first.`);
  }
  const library = annotations.library(output.packs);
  return {
    analysis,
    ...(await preparedInput(
      analysis,
      session.studyWith(record.request.edits, record.request.exclusions),
      resolvedRequest({ record, output }),
      compute,
      library,
    )),
  };
}

/** With no id, the first table. */
export function tableIn({ output }: Result, id?: string): Table {
  const ids = output.tables.map((table) => table.id);
  return (
    output.tables[id === undefined ? 0 : ids.indexOf(id)] ??
    refuse(`This result has no table “${id}”. Its tables are ${listOf(ids, 30)}.`)
  );
}

export async function figureOf(result: Result, id: string, context: CallContext): Promise<Figure> {
  const { output } = result;
  const stored = output.figures.find((figure) => figure.id === id);
  if (stored) return stored;
  const named = (figure: Figure, input: Input): Figure => {
    const worded = inWords(
      figureOfSheet(figure, input),
      wordsOf(context.session.study, [result.record.request]),
    );
    return {
      ...figureWithGeneNames(worded, input.prepared?.raw ?? input.dataset, context.annotations.library()),
      id,
    };
  };
  if (id.startsWith(TERM_FIGURE)) {
    const { analysis, input } = await inputOf(result, context);
    if (analysis.plotTerm)
      return named(
        await analysis.plotTerm(input, id.slice(TERM_FIGURE.length), output, context.compute),
        input,
      );
  }
  if (id.startsWith(SYMBOL_FIGURE)) {
    const { analysis, input } = await inputOf(result, context);
    const symbol = id.slice(SYMBOL_FIGURE.length);
    // A table can name a symbol that the preparation removed, as one that only one group has.
    if (
      !input.others &&
      input.prepared?.raw.symbols.includes(symbol) &&
      !input.dataset.symbols.includes(symbol)
    )
      refuse(`The preparation filtered out ${symbol}, so it has no plot. Its values are under Data.`);
    const plot = await analysis.plotSymbol?.(input, symbol, output, context.compute);
    const figure = plot && hasZScores(input) ? figureInZScores(plot) : plot;
    if (figure)
      return named(
        input.others ? annotateFigureOfTypes(figure, allTypes(input)) : annotateFigure(figure, input),
        input,
      );
  }
  const ids = output.figures.map((figure) => figure.id);
  return refuse(
    `This result has no figure “${id}”.${ids.length > 0 ? ` Its figures are ${listOf(ids, 30)}.` : ''}`,
  );
}

export async function explainCell(
  result: Result,
  { tableId, row, key }: { tableId: string; row: number; key: string },
  context: CallContext,
): Promise<Explanation> {
  const table = tableIn(result, tableId);
  const { analysis, input, leftOut } = await inputOf(result, context);
  const isP = table.columns.some((column) => column.key === key && column.kind === 'p');
  if (!analysis.explain || !isP || row >= rowCountOf(table))
    refuse('Only p-values can be explained. Click one.');
  const explanation = await analysis.explain(input, { table, row, key }, result.output, context.compute);
  const symbols = table.columns.flatMap(({ kind, values }) => (kind === 'symbol' ? String(values[row]) : []));
  const explained = {
    // Only the analysis knows which of several types a p-value belongs to.
    ...(input.others ? explanation : annotateExplanation(explanation, symbols, input)),
    leftOut: [...explanation.leftOut, ...leftOut],
  };
  return inWords(explained, wordsOf(context.session.study, [result.record.request]));
}
