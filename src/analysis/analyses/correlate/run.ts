import { defineAnalysis } from '../../base/analysis.ts';
import { defineKernel, type Compute } from '../../../common/compute.ts';
import { correlatedSubjectNotes } from '../../shared/design/subjects.ts';
import { refuse } from '../../../common/errors.ts';
import {
  createTests,
  describeTests,
  explainCorrelation,
  reasonFor,
  TEST_COLUMNS,
  writeTest,
  type Side,
  type Tests,
} from '../../shared/explore/correlation-tests.ts';
import { CORRELATIONS } from '../../shared/explore/correlation-wording.ts';
import { symbolReader, type SymbolReader } from '../../shared/explore/one-symbol.ts';
import { describeSamples, sampleIds } from '../../shared/explore/sample-colours.ts';
import { testedOf } from '../../results/hits.ts';
import { symbolRow } from '../../../study/lookup.ts';
import { ANALYSED_VALUES_KERNELS } from '../../prepare/analysed-values.ts';
import { rowReader, type RowSource } from '../../prepare/read-rows.ts';
import { numbersOf, textsOf, type Note, type Table } from '../../results/result.ts';
import { countTested, SIGNIFICANCE, significanceRule } from '../../results/significance.ts';
import { adjustP } from '../../stats/adjust-p.ts';
import type { CorrelationMethod } from '../../stats/correlation-blocks.ts';
import { correlationTester } from '../../stats/correlation-test.ts';
import { formatCount, joinSentences, plural } from '../../../common/wording.ts';
import { definition, type CorrelateInput } from './definition.ts';
import { NEGATIVE, overviewFigure, POSITIVE, scatterFigure, UNRELATED } from './figures.ts';
import { tableOf } from '../../results/table.ts';
import { checkTarget, targetOf } from './target.ts';

const COLUMNS = [{ key: 'symbol', label: 'Symbol', kind: 'symbol' }, ...TEST_COLUMNS] as const;

interface Task {
  source: RowSource;
  columns: number[];
  target: Float64Array;
  method: CorrelationMethod;
  /** The target's own row, which the table skips; past the last row for a metadata column. */
  skipped: number;
  tests: Tests;
}

const testKernel = defineKernel<Task>('correlate', ({ source, columns, target, method, skipped, tests }) => {
  const read = rowReader(source);
  const test = correlationTester(target, method);
  const values = new Float64Array(columns.length);
  return (start, end) => {
    for (let index = start; index < end; index++) {
      const row = read(index < skipped ? index : index + 1);
      for (let at = 0; at < columns.length; at++) values[at] = row[columns[at]];
      writeTest(tests, index, test(values));
    }
  };
});

async function testAll(
  input: CorrelateInput,
  reader: SymbolReader,
  target: Side,
  compute: Compute,
): Promise<Table> {
  const {
    dataset: { symbols },
    columns,
    parameters: { symbol, method, correct },
  } = input;
  const skipped = symbol === '' ? symbols.length : symbols.indexOf(symbol);
  const filtered = symbol && reader.filterReason(skipped);
  if (filtered) refuse(`${symbol} cannot be correlated (${filtered.toLowerCase()}). Choose another symbol.`);
  const names = symbols.filter((_, row) => row !== skipped);
  const tests = createTests(names.length);
  const task = { source: reader.source, columns, target: target.values, method, skipped, tests };
  await compute.run(testKernel, task, { count: names.length, label: 'Correlating' });
  const reason = names.map(
    (_, index) => reader.filterReason(index < skipped ? index : index + 1) || reasonFor(tests, index),
  );
  return {
    ...tableOf('correlations', `Correlation with ${target.name}`, COLUMNS, {
      symbol: names,
      ...tests,
      p_adj: adjustP(tests.p, correct),
      reason,
    }),
    sorting: { key: 'p' },
  };
}

function notesOf({ groups }: CorrelateInput, target: Side, tested: number, symbols: number): Note[] {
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
  if (groups.length > 1)
    notes.push({
      level: 'info',
      text: 'The groups are pooled, so a difference between them can appear as a correlation. Choose one group to look within it.',
    });
  return notes;
}

export const correlate = defineAnalysis({
  definition,
  kernels: [...ANALYSED_VALUES_KERNELS, testKernel],
  async run(input, compute) {
    checkTarget(input);
    const { parameters } = input;
    const reader = await symbolReader(input, compute);
    const target = targetOf(input, reader.read);
    const table = await testAll(input, reader, target, compute);

    const names = textsOf(table, 'symbol');
    const [r, p, adjusted] = ['r', 'p', 'p_adj'].map((key) => numbersOf(table, key));
    const calls = Uint8Array.from(adjusted, (value, row) =>
      value < SIGNIFICANCE ? (r[row] > 0 ? POSITIVE : NEGATIVE) : UNRELATED,
    );
    const [up, down] = [POSITIVE, NEGATIVE].map((call) => names.filter((_, row) => calls[row] === call));
    const rule = significanceRule(parameters.correct);
    const tested = countTested(p);
    const best = names[p.indexOf(p.reduce((least, value) => (value < least ? value : least), 1))];
    const strongest =
      tested > 0
        ? [scatterFigure(input, target, { name: best, values: reader.read(best) }, table, reader.valueLabel)]
        : [];
    const { methods, references } = describeTests(parameters, tested);
    return {
      title: table.title,
      summary: `${formatCount(up.length + down.length)} of ${plural(tested, 'symbol')} correlate with ${target.name} (${rule}): ${formatCount(up.length)} positively and ${formatCount(down.length)} negatively.`,
      tables: [table],
      figures: [
        overviewFigure(input, target.name, table, calls),
        ...strongest.map((figure) => ({ ...figure, id: 'strongest', name: 'Strongest' })),
      ],
      notes: [
        ...correlatedSubjectNotes({
          ...input,
          columns: input.columns.filter((_, at) => !Number.isNaN(target.values[at])),
        }),
        ...notesOf(input, target, tested, names.length),
        ...reader.notes,
      ],
      hits: {
        rule,
        all: names.filter((_, row) => calls[row] !== UNRELATED),
        up,
        down,
        tested: testedOf(names, p, r),
      },
      methods: joinSentences(
        reader.methods,
        `The ${CORRELATIONS[parameters.method].name} of ${plural(tested, 'symbol')} with ${target.name} was computed in ${describeSamples(input)}, each over the samples that have both values.`,
        methods,
      ),
      references: [...reader.references, ...references],
    };
  },
  async explain(input, cell, _output, compute) {
    const { read, methods } = await symbolReader(input, compute);
    const name = textsOf(cell.table, 'symbol')[cell.row];
    return explainCorrelation(
      [targetOf(input, read), { name, values: read(name) }],
      sampleIds(input),
      cell,
      input.parameters,
      methods,
    );
  },
  async plotSymbol(input, name, { tables }, compute) {
    const { read, valueLabel } = await symbolReader(input, compute);
    const spelt = input.dataset.symbols[symbolRow(input.dataset, name)];
    return scatterFigure(
      input,
      targetOf(input, read),
      { name: spelt, values: read(name) },
      tables[0],
      valueLabel,
    );
  },
});
