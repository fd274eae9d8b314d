/** In Electron itself, whose memory and whose bridge to the page differ from Node's. */
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { totalmem } from 'node:os';
import { join } from 'node:path';
import type { DrivenApp } from '../../scripts/window/launch.ts';
import { fromBridge, toBridge } from '../../src/common/bridged.ts';
import { LIMITS } from '../../src/containers/limits.ts';
import { expect, expectDrawn, importAndCompare, test } from './fixture.ts';

/** As the page calls the engine. */
async function call({ page }: DrivenApp, name: string, input: unknown) {
  const reply = await page.evaluate(
    async ([method, json]) =>
      JSON.stringify(await window.stars.call(crypto.randomUUID(), method, JSON.parse(json))),
    [name, JSON.stringify(toBridge(input))],
  );
  return fromBridge(JSON.parse(reply)) as { output?: unknown; error?: { code: string; message: string } };
}

function writeStudy(folder: string, samples: number, level = 'Treated', column = 'Site'): string[] {
  const ids = Array.from({ length: samples }, (_, at) => `S${at}`);
  const rows = ids.map((id, at) => `${id},M${at},${at % 2 ? level : 'Control'},${10.5 + (at % 3)}\n`);
  mkdirSync(folder);
  writeFileSync(join(folder, 'Metadata.csv'), `Sample_ID,Subject_title,Arm,${column}\n${rows.join('')}`);
  writeFileSync(join(folder, 'Data.csv'), `Symbol,${ids.join()}\n`);
  return ids;
}

test('the most values that the docs promise are read and compared, and one more row is refused', async ({
  stars,
  home,
}) => {
  test.skip(totalmem() < 12e9, 'It needs 12 GB of memory');
  test.setTimeout(600_000);
  const folder = join(home, 'large');
  const ids = writeStudy(folder, 2_000);
  const lines = [3, 5, 7].map((cycle) => ids.map((_, at) => 1 + (at % cycle)).join());
  const addRows = (from: number, count: number): void =>
    appendFileSync(
      join(folder, 'Data.csv'),
      Array.from({ length: count }, (_, at) => `G${from + at},${lines[at % 3]}\n`).join(''),
    );
  const symbols = LIMITS.values / ids.length;
  for (let row = 0; row < symbols; row += 1_000) addRows(row, 1_000);
  await stars.willPick(folder);
  await stars.page.evaluate(() => window.stars.desktop('pickFolder', { title: 'Data' }));

  expect((await call(stars, 'import.preview', { folder })).error).toBeUndefined();
  const project = { name: 'Large', into: 'new-workspace', scales: { '': 'log2' } };
  expect((await call(stars, 'import.asProject', project)).error).toBeUndefined();
  const groups = (await call(stars, 'groups.fromColumn', { column: 'Arm' })).output;
  expect(
    await call(stars, 'analysis.run', { analysis: 'compare', groups, parameters: {}, preview: true }),
  ).toEqual({
    output: expect.any(String),
  });

  addRows(symbols, 1);
  expect((await call(stars, 'import.preview', { folder })).error).toMatchObject({
    code: 'too-large',
    message: expect.stringContaining('Up to 268,000,000 fit'),
  });
});

test('a level, a symbol and a column called __proto__ are drawn and keep their choices', async ({
  stars,
  home,
}) => {
  const folder = join(home, 'names');
  const ids = writeStudy(folder, 8, '__proto__', '__proto__');
  for (const [row, symbol] of ['__proto__', 'constructor', 'toString'].entries())
    appendFileSync(
      join(folder, 'Data.csv'),
      `${symbol},${ids.map((_, at) => 5.25 + 4 * (at % 2) + ((at * (row + 2)) % 5) / 7).join()}\n`,
    );
  await importAndCompare(stars, folder);
  await expectDrawn(stars.page);
  expect(await stars.page.evaluate(() => Object.keys(Object.prototype))).toEqual([]);
  const choices = { types: { ['__proto__']: 'category' } };
  const { output } = await call(stars, 'import.preview', { folder, choices });
  expect(JSON.stringify(output)).toContain('"types":{"__proto__":"category"}');
});
