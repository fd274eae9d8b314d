import { describe, expect, test } from 'vitest';
import type { Scale } from '../../../src/study/dataset.ts';
import type { ScatterFigure } from '../../../src/analysis/results/figure.ts';
import type { ParameterValues } from '../../../src/analysis/base/parameters.ts';
import { isNumberColumn, textsOf, type Table } from '../../../src/analysis/results/result.ts';
import { expectEqualToR } from '../../support/agreement.ts';
import { readRecorded } from '../../support/recorded.ts';
import { analyse, rowsOf, studyOf } from '../../support/study.ts';

type Numbers = (number | null)[];
type Answers = { symbol: string[] } & Record<string, Numbers | string[]>;

const RECORDED = readRecorded<
  Record<
    string,
    {
      metadata: Record<string, string[]>;
      rows: Record<string, Numbers>;
      scale: Scale;
      tables: Record<string, Answers>;
    }
  >
>('anova/answers.json');

/** By table: the analysis, its parameters, and its row in docs/validation.md. */
const RUNS: Record<string, [string, ParameterValues, string]> = {
  anova: ['anova', { test: 'fisher' }, 'One-way ANOVA | aov'],
  tukey: ['anova', { test: 'fisher', tukey: true }, 'Tukey’s test | TukeyHSD'],
  'welch-anova': ['welch-anova', {}, 'Welch’s ANOVA | oneway.test'],
  'kruskal-wallis': ['kruskal-wallis', {}, 'Kruskal-Wallis test | kruskal.test'],
  dunn: ['kruskal-wallis', { dunn: true }, 'Dunn’s test | rank, pnorm'],
  'two-way-anova': ['two-way-anova', { factor: 'Sex' }, 'Two-way ANOVA | car::Anova, type III'],
  descriptives: ['describe', {}, 'Descriptive statistics | mean, sd, quantile, t.test'],
};

/** Returns the rows of the table that R has no answer for. */
function expectAnswers(topic: string, table: Table, answers: Answers) {
  const names = ['symbol', 'a', 'b', 'group'].filter((key) => key in answers);
  const rows = rowsOf(table);
  const byName = new Map(rows.map((row) => [names.map((key) => row[key]).join(), row]));
  const matched = answers.symbol.map((_, at) => byName.get(names.map((key) => answers[key][at]).join())!);
  expect(matched).toEqual(rows.filter((row) => matched.includes(row)));
  for (const key of Object.keys(answers).filter((key) => !names.includes(key))) {
    const column = table.columns.filter(isNumberColumn).find((candidate) => candidate.key === key)!;
    const actual = matched.map((row) => row[key] as number);
    expectEqualToR(
      topic,
      column.tolerance ?? (column.kind === 'p' ? 'p' : 'value'),
      actual,
      answers[key] as Numbers,
    );
  }
  return rows.filter((row) => !matched.includes(row));
}

for (const [name, { metadata, rows, scale, tables }] of Object.entries(RECORDED)) {
  const filled = Object.entries(rows).map(([symbol, values]) => [
    symbol,
    values.map((value) => value ?? NaN),
  ]);
  const study = studyOf(Object.fromEntries(filled), metadata, scale);

  describe(`groups of ${name}`, () => {
    test.each(Object.keys(RUNS).filter((id) => id in tables))('%s equals R', async (id) => {
      const [analysis, parameters, topic] = RUNS[id];
      const [table] = (
        await analyse(study, analysis, { by: 'Dose', levels: [...new Set(metadata.Dose)], parameters })
      ).tables;
      expect(table.id).toBe(id);
      const unanswered = expectAnswers(topic, table, tables[id]);
      if (id !== 'descriptives') expect(unanswered.filter(({ reason }) => reason === '')).toEqual([]);
      expect(new Set(textsOf(table, 'symbol')).size).toBe(filled.length);
    });

    test.skipIf(!tables.fits)('fitted lines and their bands equal R', async () => {
      const topic = 'Scatter plot’s line and band | lm, predict';
      const { symbol: symbols, ...numbers } = tables.fits;
      for (const [at, symbol] of symbols.entries()) {
        const output = await analyse(study, 'chart', {
          parameters: { symbols: `trend, ${symbol}`, type: 'scatter' },
        });
        const [band] = (output.figures[0] as ScatterFigure).curves!;
        const row: Record<string, unknown> = {
          ...rowsOf(output.tables[0])[0],
          band_upper: band.points[0][1],
        };
        for (const [key, expected] of Object.entries(numbers))
          expectEqualToR(topic, key === 'p' ? 'p' : 'value', [row[key] as number], [expected[at] as number]);
      }
    });
  });
}
