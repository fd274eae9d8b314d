import { describe, expect, test } from 'vitest';
import type { Scale } from '../../../src/study/dataset.ts';
import type { ParameterValues } from '../../../src/analysis/base/parameters.ts';
import { numbersOf, textsOf } from '../../../src/analysis/results/result.ts';
import { expectEqualToR } from '../../support/agreement.ts';
import { readRecorded } from '../../support/recorded.ts';
import { analyse } from '../../support/study.ts';
import { awkwardStudy, bAgainstA } from './studies.ts';

type Numbers = (number | null)[];

interface Case {
  study: string;
  scale: Scale;
  parameters: ParameterValues;
  table: { symbol: string[]; test: string[]; p: Numbers };
}

const { cases, intervals, againstThree } = readRecorded<{
  cases: Case[];
  intervals: Record<string, { lower: Numbers; upper: Numbers }>;
  againstThree: Record<string, { statistic: Numbers; p: Numbers }>;
}>('two-groups/answers.json');

function topicOf({ scale, parameters: { test: chosen, paired }, table }: Case): string {
  if (table.test[0] === 'moderated')
    return scale === 'counts' ? 'Counts: filter, TMM and voom | edgeR, limma' : 'Moderated t-test | limma';
  if (scale === 'counts') return 'Tests of log-CPM | edgeR, t.test';
  if (chosen === 'mann-whitney') return `${paired ? 'Signed-rank' : 'Mann-Whitney'} test | wilcox.test`;
  if (chosen === 'student' || chosen === 'welch')
    return `${paired ? 'Paired' : chosen === 'welch' ? 'Welch’s' : 'Student’s'} t-test | t.test`;
  return 'Automatic test | shapiro.test, var.test, t.test, wilcox.test';
}

describe('the comparison equals the reference definitions', () => {
  for (const item of cases) {
    test(`${item.study} ${item.scale} ${JSON.stringify(item.parameters)}`, async () => {
      const [table] = (
        await analyse(
          awkwardStudy(item.study),
          'compare',
          bAgainstA({ test: 'by-scale', ...item.parameters }, item.scale),
        )
      ).tables;
      const { symbol, test: tests, ...numbers } = item.table;
      const rows = symbol.map((name) => textsOf(table, 'symbol').indexOf(name));
      expect(rows.map((row) => textsOf(table, 'test')[row])).toEqual(tests);
      for (const [key, expected] of Object.entries(numbers))
        expectEqualToR(
          topicOf(item),
          key.startsWith('p') ? 'p' : 'value',
          rows.map((row) => numbersOf(table, key)[row]),
          expected,
        );
      numbersOf(table, 'p').forEach((p, row) => {
        if (!rows.includes(row)) expect(p).toBeNaN();
        if (Number.isNaN(p)) expect(textsOf(table, 'reason')[row]).not.toBe('');
      });
    });
  }

  test('the cases reach far into the tail', () => {
    expect(
      cases.flatMap(({ table }) => table.p).filter((p) => p !== null && p > 1e-300 && p < 1e-285).length,
    ).toBeGreaterThan(2);
  });
});

test.each(Object.entries(intervals))('the %s interval equals R’s', async (name, { lower, upper }) => {
  const parameters: ParameterValues = name === 'paired' ? { test: 'student', paired: true } : { test: name };
  const [table] = (await analyse(awkwardStudy('8-11', lower.length), 'compare', bAgainstA(parameters)))
    .tables;
  const topic = 'Intervals of differences | t.test, topTable';
  expectEqualToR(topic, 'value', numbersOf(table, 'log2_fc_lower'), lower);
  expectEqualToR(topic, 'value', numbersOf(table, 'log2_fc_upper'), upper);
});

test.each(Object.entries(againstThree))(
  'the one-sample %s test equals R’s',
  async (name, { statistic, p }) => {
    const choice = { by: 'Group', levels: ['B'], parameters: { test: name, reference: 3 } };
    const [table] = (await analyse(awkwardStudy('8-11', p.length), 'one-sample', choice)).tables;
    const topic = 'One-sample tests | t.test, wilcox.test';
    expectEqualToR(topic, 'value', numbersOf(table, 'statistic'), statistic);
    expectEqualToR(topic, 'p', numbersOf(table, 'p'), p);
  },
);
