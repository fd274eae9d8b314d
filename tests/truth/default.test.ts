/** Small simulated studies, from their files to the default's hits. The simulation knows which symbols change. */
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { csvOf, importFolder, scratchFolder, startEngine } from '../support/engine.ts';
import { randomSource } from '../support/random.ts';

const SYMBOLS = 600;
const CHANGED = 60;

interface Scenario {
  analysis?: string;
  /** Per sample. The last group is the one that changes. */
  group: number[];
  /** Samples of one unit share their biological noise. */
  unit?: number[];
  /** Samples of one block share a large offset, which differs between symbols. */
  block?: number[];
  loading?: number;
  columns: Record<string, (string | number)[]>;
}

const repeat = <Item>(items: Item[], times: number) => items.flatMap((item) => Array<Item>(times).fill(item));
const upTo = (count: number) => [...Array(count).keys()];
const named = (prefix: string, numbers: number[]) => numbers.map((number) => `${prefix}${number + 1}`);
const UNEVEN = [0, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1, 1];
const VISITORS = [0, 1, 2, 3, 4, 5, 0, 1, 2, 4, 5, 0, 2, 3, 4, 5];

const SCENARIOS: Record<string, Scenario> = {
  'three against three, unequally loaded': { group: repeat([0, 1], 3), loading: 0.8, columns: {} },
  'mice measured three times': {
    group: repeat([0, 1], 12),
    unit: repeat(upTo(8), 3),
    columns: { Mouse: named('M', repeat(upTo(8), 3)) },
  },
  'pairs, told by a column of donors': {
    group: repeat([0, 1], 5),
    block: [...upTo(5), ...upTo(5)],
    columns: { Donor: named('D', [...upTo(5), ...upTo(5)]) },
  },
  'plates that are uneven between the groups': {
    group: repeat([0, 1], 6),
    block: UNEVEN,
    columns: { Plate: UNEVEN.map((plate) => plate + 1) },
  },
  'three visits, some of them missed': {
    analysis: 'anova',
    group: [...repeat([0], 6), ...repeat([1, 2], 5)],
    block: VISITORS,
    columns: { Patient: named('P', VISITORS) },
  },
};

function filesOf({ group, unit = upTo(group.length), block, loading = 0, columns }: Scenario) {
  const { normal } = randomSource(18);
  const ids = named('S', upTo(group.length));
  const last = Math.max(...group);
  const rows = upTo(SYMBOLS).map((symbol) => {
    const level = 22 + 2 * normal();
    const change = symbol < CHANGED ? (symbol % 2 ? 1.5 : -1.5) : 0;
    const [noise, offsets] = [0.25, 1].map((spread) => ids.map(() => spread * normal()));
    const logs = group.map(
      (own, sample) =>
        level +
        (own === last ? change + loading : 0) +
        noise[unit[sample]] +
        (block ? offsets[block[sample]] : 0) +
        0.08 * normal(),
    );
    return [`G${symbol}`, ...logs.map((value) => (2 ** value).toFixed(2))];
  });
  const metadata = { Sample_ID: ids, Subject_title: ids, Group: named('Group ', group), ...columns };
  return {
    'Metadata.csv': Papa.unparse([
      Object.keys(metadata),
      ...ids.map((_, at) => Object.values(metadata).map((values) => values[at])),
    ]),
    'Data.csv': Papa.unparse([['Symbol', ...ids], ...rows]),
  };
}

test.each(Object.entries(SCENARIOS))('%s', async (_, scenario) => {
  const engine = startEngine();
  await importFolder(engine, scratchFolder(filesOf(scenario)), { name: 'Simulated' });
  const groups = await engine.call('groups.fromColumn', { column: 'Group' });
  const resultId = await engine.call('analysis.run', {
    analysis: scenario.analysis ?? 'compare',
    groups,
    parameters: {},
  });
  const { data } = Papa.parse<Record<string, string>>(await csvOf(engine, resultId), {
    header: true,
    skipEmptyLines: true,
  });
  const hits = data.filter(({ p_adj }) => p_adj !== '' && Number(p_adj) < 0.05);
  const found = hits.filter(({ symbol }) => Number(symbol.slice(1)) < CHANGED).length;
  expect(found / CHANGED).toBeGreaterThan(0.9);
  // Benjamini-Hochberg expects 3 false hits here, and more than 8 less than once in a hundred studies.
  expect(hits.length - found).toBeLessThanOrEqual(8);
});
