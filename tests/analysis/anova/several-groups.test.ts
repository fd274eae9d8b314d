import { describe, expect, test } from 'vitest';
import type { GroupedFigure } from '../../../src/analysis/results/figure.ts';
import { analyse, rowsOf, studyOf } from '../../support/study.ts';
import { openResult } from '../../support/results.ts';
import { awkwardStudy, countsStudy, visitsStudy } from './studies.ts';

const BY_DOSE = { by: 'Dose' };
const TUKEY = { by: 'Dose', parameters: { test: 'fisher', tukey: true } };

describe('one-way ANOVA', () => {
  test('begins its tables with the columns of the public interface', async () => {
    const { tables } = await analyse(awkwardStudy(), 'anova', TUKEY);
    const keys = tables.map(({ columns }) => columns.map(({ key }) => key).join());
    expect(keys).toEqual([
      expect.stringMatching(/^symbol,a,b,diff,lower,upper,p,/),
      expect.stringMatching(/^symbol,n,f,p,p_adj,/),
    ]);
  });

  test('gives a reason in both tables for each symbol that it cannot test', async () => {
    const { tables, notes } = await analyse(awkwardStudy(), 'anova', TUKEY);
    for (const table of tables) {
      const untested = rowsOf(table).filter(({ p }) => Number.isNaN(p));
      expect(untested.map(({ symbol, reason }) => `${symbol}: ${reason}`)).toEqual([
        'ONLY_A: Fewer than two groups have values',
        'ONE_EACH: No group has more than one value',
        'STEPS: The values do not vary within any group',
        'CONSTANT: The values do not vary within any group',
        'ZEROS: The values do not vary within any group',
        'EMPTY: Fewer than two groups have values',
      ]);
    }
    expect(notes[0].text).toMatch(/^6 symbols could not be tested/);
  });

  test('names the filter, not the test, for a gene with few reads', async () => {
    const [table] = (await analyse(countsStudy(), 'anova', BY_DOSE)).tables;
    expect(rowsOf(table).at(-1)).toMatchObject({
      symbol: 'G119',
      p: NaN,
      reason: 'Too few reads to analyse',
    });
  });

  test('warns when subjects were measured repeatedly', async () => {
    const { notes } = await analyse(visitsStudy(), 'anova', { by: 'Visit' });
    expect(notes.find(({ level }) => level === 'warning')).toMatchObject({
      level: 'warning',
      text: expect.stringMatching(/^8 subjects .* analysed as independent/),
    });
  });

  test('explains the pair that was clicked, and draws its p over the right groups', async () => {
    const result = await openResult(awkwardStudy(), 'anova', TUKEY);
    const rows = rowsOf(result.output.tables[0]);
    const row = rows.findIndex(({ symbol, a, b }) => symbol === 'NO_B' && a === 'Dose A' && b === 'Dose D');
    const { steps, values, leftOut } = await result.explain('tukey', row, 'p');
    expect(values.map((group) => group.values.length)).toEqual([8, 6, 0, 3]);
    expect(leftOut).toHaveLength(5);
    expect(steps[3].text).toMatch(/^The mean of Dose D less that of Dose A /);
    const { panels, legend } = (await result.plot('no_b')) as GroupedFigure;
    expect(panels[0].brackets).toContainEqual({ a: 1, b: 3, p: rows[row].p_adj });
    expect(legend).toContain('Missing values leave n = 8, 6, 0, 3 for NO_B.');
  });

  test('sets a single sample against a group, by Fisher’s test', async () => {
    const study = studyOf({ G: [1, 4, 5, 6] }, { Dose: [...'abbb'] });
    const [table] = (await analyse(study, 'anova', { by: 'Dose', parameters: { test: 'fisher' } })).tables;
    // The difference is 4, and its variance 1 × (1 + 1/3).
    expect(rowsOf(table)[0].f).toBeCloseTo(12, 10);
  });

  test('refuses more pairs than fit in memory', async () => {
    const levels = Array.from({ length: 3200 }, (_, index) => `L${index}`);
    const study = studyOf({ G: levels.map((_, index) => index) }, { Dose: levels });
    await expect(analyse(study, 'anova', TUKEY)).rejects.toMatchObject({ code: 'too-large' });
  });
});

describe('two-way ANOVA', () => {
  const run = (Factor: string[]) =>
    analyse(studyOf({ G: [1, 2, 4, 8, 3, 5] }, { Group: [...'AAABBB'], Factor }), 'two-way-anova', {
      by: 'Group',
      parameters: { factor: 'Factor' },
    });

  test.each([
    ['xxxxxx', /only the value “x”/],
    ['xxxxyy', /No sample in “A” has “y” in “Factor”/],
    ['xyzxyz', /has one sample, so the interaction/],
  ])('refuses the factor %s', async (factor, message) => {
    await expect(run([...factor])).rejects.toThrow(message);
  });

  test('lists the samples that are blank in the factor', async () => {
    const result = await openResult(awkwardStudy(), 'two-way-anova', {
      by: 'Dose',
      parameters: { factor: 'Site' },
    });
    expect(rowsOf(result.output.tables[0])[0].n).toBe(21);
    expect(result.output.methods).toContain('1 sample was blank in Site, and left out: S5.');
    const { leftOut, steps } = await result.explain('two-way-anova', 0, 'p_adj_interaction');
    expect(leftOut).toEqual([{ sample: 'S5', reason: 'blank in Site' }]);
    expect(steps[2].title).toBe('Two-way ANOVA: Interaction');
  });
});

test('descriptives leave empty what too few values cannot give', async () => {
  const study = studyOf({ G: [4, NaN, NaN, -1, -3] }, { Group: [...'AABCC'] }, 'linear');
  expect(rowsOf((await analyse(study, 'describe', { by: 'Group' })).tables[0])).toMatchObject([
    { n: 1, mean: 4, sd: NaN, lower: NaN, median: 4, reason: 'Only one value' },
    { n: 0, mean: NaN, reason: 'No values' },
    { n: 2, mean: -2, sem: expect.closeTo(1, 12), cv: NaN, reason: '' },
  ]);
});

describe('quantifiability', () => {
  const study = studyOf(
    { G: [0, 2, NaN, 5, 5], H: [NaN, NaN, NaN, NaN, NaN] },
    { Group: [...'AAAAB'] },
    'linear',
  );

  test('counts a 0 as present, and offers a limit', async () => {
    const { tables, notes } = await analyse(study, 'quantifiability', { by: 'Group' });
    expect(rowsOf(tables[0])[0]).toMatchObject({ usable: 4, percent: 80, percent_A: 75, percent_B: 100 });
    expect(notes[0].choices?.[0].action.parameters).toEqual({ limitOfDetection: 0 });
  });

  test('does not count a value at the limit', async () => {
    const { tables, summary } = await analyse(study, 'quantifiability', {
      by: 'Group',
      parameters: { limitOfDetection: 2 },
    });
    expect(rowsOf(tables[0]).map((row) => row.usable_A)).toEqual([1, 0]);
    expect(rowsOf(tables[1]).map((row) => row.percent)).toEqual([0, 0, 0, 50, 50]);
    expect(summary).toBe('0 of 2 symbols are usable in every sample, and 1 in none.');
  });
});

test('the samples of a symbol with too few reads are not said to lack a value', async () => {
  const rows = { GAP: [1, 0, 2, 1, NaN, 0], FEW: [1, 0, 2, 1, 1, 0], A: [90, 80, 70, 60, 95, 85] };
  const study = studyOf({ ...rows, B: [50, 60, 70, 80, 55, 65] }, { Dose: [...'aabbcc'] }, 'counts');
  const result = await openResult(study, 'anova', BY_DOSE);
  const reasonsOf = async (row: number) =>
    (await result.explain('anova', row, 'p')).leftOut.map(({ reason }) => reason);
  const filtered = Array<string>(6).fill('the symbol was filtered out');
  expect(await reasonsOf(0)).toEqual(filtered.with(4, 'no value'));
  expect(await reasonsOf(1)).toEqual(filtered);
});
