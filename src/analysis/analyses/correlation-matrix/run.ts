import { defineAnalysis } from '../../base/analysis.ts';
import { poolReplicatesKernel } from '../../shared/model/units.ts';
import { refuse } from '../../../common/errors.ts';
import {
  chooseSymbols,
  SYMBOL_CHOICE_KERNELS,
  type ChosenSymbols,
} from '../../shared/explore/choose-symbols.ts';
import {
  describeTests,
  explainCorrelation,
  partialSteps,
  type Side,
} from '../../shared/explore/correlation-tests.ts';
import { correlationTreeKernel } from '../../shared/explore/correlation-tree.ts';
import { CORRELATIONS } from '../../shared/explore/correlation-wording.ts';
import { LONGEST_SIDE } from '../../shared/explore/limits.ts';
import { plotAnalysedSymbol, symbolReader } from '../../shared/explore/one-symbol.ts';
import { describeSamples, sampleIds } from '../../shared/explore/sample-colours.ts';
import { squareTable } from '../../shared/explore/square-table.ts';
import { numbersOf, textsOf, type Note, type Table } from '../../results/result.ts';
import { countTested, SIGNIFICANCE, significanceRule } from '../../results/significance.ts';
import type { Correction } from '../../stats/adjust-p.ts';
import { CORRELATION_MATRIX_KERNELS, correlationMatrix } from '../../stats/correlation-matrix.ts';
import { formatCount, joinSentences, listOf, plural } from '../../../common/wording.ts';
import { definition, MOST_IN_DETAIL } from './definition.ts';
import { heatMapOf } from './heat-map.ts';
import { pairsKernel, pairsTable } from './pairs.ts';
import { valuesBySubject, withoutTerms } from './values.ts';

function notesOf({ names }: ChosenSymbols, flat: string[], fewestPairs: number, samples: number): Note[] {
  const notes: Note[] = [];
  if (flat.length > 0)
    notes.push({
      level: 'warning',
      text: `No correlation exists for ${listOf(flat)}: the values are all equal, missing or filtered out.`,
    });
  if (fewestPairs < samples)
    notes.push({
      level: fewestPairs < 5 ? 'warning' : 'info',
      text: `Each pair uses the samples that have both values: as few as ${formatCount(fewestPairs)} of ${formatCount(samples)}.`,
    });
  if (names.length > MOST_IN_DETAIL)
    notes.push({
      level: 'info',
      text: `The table has every pair. The heat map shows ${MOST_IN_DETAIL} symbols, and p-values are given when no more than that are chosen.`,
    });
  return notes;
}

function summaryOf(symbols: number, pairs: Table | undefined, correct: Correction): string {
  if (!pairs) return `${plural((symbols * (symbols - 1)) / 2, 'pair')} of symbols were correlated.`;
  const adjusted = numbersOf(pairs, 'p_adj');
  const hits = adjusted.filter((p) => p < SIGNIFICANCE).length;
  return `${formatCount(hits)} of ${plural(countTested(adjusted), 'pair')} correlate (${significanceRule(correct)}).`;
}

export const symbolCorrelation = defineAnalysis({
  definition,
  kernels: [
    ...SYMBOL_CHOICE_KERNELS,
    ...CORRELATION_MATRIX_KERNELS,
    correlationTreeKernel,
    pairsKernel,
    poolReplicatesKernel,
  ],
  async run(whole, compute) {
    const { input, terms, report, preparation } = await valuesBySubject(whole, compute);
    const { columns, parameters } = input;
    if (columns.length < 3)
      refuse(
        `A correlation needs at least three ${columns.length < whole.columns.length ? 'subjects' : 'samples'}, not ${columns.length}. Include more samples.`,
      );
    const picked = await chooseSymbols(input, LONGEST_SIDE, compute);
    const chosen = terms
      ? await withoutTerms(picked, terms.design, parameters.method === 'spearman', compute)
      : picked;
    // What is left of ranks must not be ranked again.
    const method = terms ? 'pearson' : parameters.method;
    const { names, view, moments } = chosen;
    const flat = names.filter((_, index) => moments.sumsOfSquares[index] === 0);
    if (names.length - flat.length < 2)
      refuse(
        `Fewer than two of the symbols can be correlated: the values of ${listOf(flat)} are all equal, missing or filtered out. Choose other symbols.`,
      );

    const { matrix, fewestPairs } = await correlationMatrix(view, method, compute, moments);
    const pairs =
      names.length <= MOST_IN_DETAIL
        ? await pairsTable(chosen, { ...parameters, method }, terms?.df ?? 0, compute)
        : undefined;
    const testing =
      pairs &&
      describeTests(
        parameters,
        countTested(numbersOf(pairs, 'p')),
        terms && 'P-values came from the t distribution.',
      );
    const { name, reference } = CORRELATIONS[parameters.method];
    const figure = await heatMapOf(input, chosen, matrix, parameters.method, compute);
    const subtitle = `${figure.subtitle}${terms ? `, given ${terms.names}` : ''}`;
    return {
      ...report,
      title: `Correlation among ${plural(names.length, 'symbol')}`,
      summary: summaryOf(names.length, pairs, parameters.correct),
      tables: [squareTable('matrix', 'Correlations', 'symbol', names, matrix), ...(pairs ? [pairs] : [])],
      figures: [{ ...figure, subtitle, legend: joinSentences(figure.legend, report.methods) }],
      notes: [...report.notes, ...notesOf(chosen, flat, fewestPairs, columns.length), ...preparation.notes],
      methods: joinSentences(
        preparation.methods,
        report.methods,
        `The ${name} of every pair among ${chosen.phrase} was computed in ${describeSamples(input)}, each over the samples that have both values.`,
        testing?.methods,
      ),
      references: [...preparation.references, ...(testing?.references ?? [reference])],
    };
  },
  async explain(whole, cell, _output, compute) {
    const { input, terms, report, preparation } = await valuesBySubject(whole, compute);
    const { read } = await symbolReader(input, compute);
    const side = (key: string): Side => {
      const name = textsOf(cell.table, key)[cell.row];
      return { name, values: read(name) };
    };
    return explainCorrelation(
      [side('symbol_a'), side('symbol_b')],
      sampleIds(input),
      cell,
      input.parameters,
      joinSentences(preparation.methods, report.methods),
      terms && partialSteps(cell, terms),
    );
  },
  plotSymbol: plotAnalysedSymbol,
});
