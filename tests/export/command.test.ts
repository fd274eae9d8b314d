/** The bundled command, as users run it. */
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { STARS, starsIn, tool } from '../support/commands.ts';
import { filesIn, scratchFolders, writeDataFolder } from './setting.ts';

const scratch = scratchFolders();
const RECIPE = join(import.meta.dirname, 'fixtures/recipe-v1.json');
const data = writeDataFolder(scratch());
const COMPARE = ['compare', data, '--by', 'Arm', '--a', 'Control', '--b', 'Treated'];

test('a verb writes its figure in every format, and still prints its table', () => {
  const folder = scratch();
  const files = ['bmp', 'gif', 'jp2', 'jpeg', 'pdf', 'png', 'svg', 'tif'].map((ending) => `a.${ending}`);
  const size = ['--figure-width', '3in', '--figure-height', '50.8', '--dpi', '100'];
  const run = starsIn(
    folder,
    ...COMPARE,
    ...files.flatMap((file) => ['--figure', file]),
    ...size,
    '--figure-id',
    'symbol:TP53',
    '--excel',
    'a.xlsx',
  );
  expect([run.status, run.stdout.slice(0, 7)], run.stderr).toEqual([0, 'symbol,']);
  expect(filesIn(folder)).toEqual([...files, 'a.xlsx']);
  expect(tool('tiffinfo', join(folder, 'a.tif'))).toContain('Image Width: 300 Image Length: 200');
  expect(tool('pdftotext', join(folder, 'a.pdf'), '-')).toContain('TP53');
});

test('stars run repeats a pack from its own data, wherever it is started', () => {
  const folder = scratch();
  const first = starsIn(folder, ...COMPARE, '--pack', 'first', '--dpi', '72');
  const second = starsIn(folder, 'run', 'first/recipe.json', '-o', 'jobs/second');
  expect([first.status, second.status], first.stderr + second.stderr).toEqual([0, 0]);
  expect(readFileSync(join(folder, 'jobs/second/tables/comparison.csv'), 'utf8')).toBe(
    `\ufeff${first.stdout}`,
  );
});

test('a recipe keeps what was chosen at import, for its own data and for other data', () => {
  const folder = scratch();
  const withZero = (seed: number) => {
    const file = join(writeDataFolder(scratch(), { seed }), 'Data.csv');
    writeFileSync(file, readFileSync(file, 'utf8').replace(/^TP53,[^,]*/m, 'TP53,0'));
    return dirname(file);
  };
  starsIn(folder, 'import', withZero(1), '-o', 'a.starsdata', '--zeros', 'missing', '--type', 'Day=category');
  starsIn(folder, 'describe', 'a.starsdata', '--symbols', 'TP53', '--pack', 'first', '--dpi', '72');
  for (const [output, ...source] of [['own'], ['other', '--source', withZero(2)]]) {
    const run = starsIn(folder, 'run', 'first/recipe.json', '-o', output, ...source);
    expect(run.status, run.stderr).toBe(0);
    const read = (name: string) => readFileSync(join(folder, output, name), 'utf8');
    expect(read('data/Data.csv')).toContain('TP53,,');
    expect(read('methods.txt').match(/(Values of 0|zeros) were treated as missing/g)).toHaveLength(1);
    expect(read('recipe.json')).toBe(readFileSync(join(folder, 'first/recipe.json'), 'utf8'));
    expect(read('recipe.json')).toMatch(/"sourceChoices"[^]*"Day": "category"[^]*"importChoices"/);
  }
});

test('stars run takes other data, and the figures that the recipe asks for', () => {
  const folder = scratch();
  const run = starsIn(folder, 'run', RECIPE, '--source', data, '-o', '.');
  expect(run.status, run.stderr).toBe(0);
  expect(readFileSync(join(folder, 'figures/Figure 1 Volcano.png')).readUInt32BE(16)).toBe(394);
});

test.each([
  [[...COMPARE, '--figure', 'mine.png'], /mine.png already exists.*--force/],
  [[...COMPARE, '--figure', 'a.eps'], /The endings are .pdf/],
  [[...COMPARE, '--figure', 'a.png', '--dpi', '5000'], /from 72 to 1200/],
  [[...COMPARE, '--figure', 'a.png', '--figure-id', 'pie'], /no figure “pie”. Its figures are volcano/],
  [[...COMPARE, '--dpi', '600'], /Say where the figure goes/],
  [['run', RECIPE, '--source', data, '-o', '.'], /already exists and is not empty/],
  [['run', RECIPE, '-o', 'out'], /does not exist.*--source/],
])('bad use %# exits with 2 and writes nothing', (args, message) => {
  const folder = scratch();
  writeFileSync(join(folder, 'mine.png'), 'mine');
  const { status, stdout, stderr } = starsIn(folder, ...args);
  expect([status, stdout, readdirSync(folder)]).toEqual([2, '', ['mine.png']]);
  expect(stderr).toMatch(message);
});

// A limit on the size of files makes the system refuse a write halfway, as a full disk does.
test.skipIf(process.platform === 'win32').each([
  ['--figure', 'a.bmp'],
  ['--pack', 'pack'],
])('a full disk during %s gives a message and no partial file', (...option) => {
  const cwd = scratch();
  const args = ['-c', 'ulimit -f 40; exec "$@"', 'sh', process.execPath, STARS, ...COMPARE, ...option];
  const { status, stderr } = spawnSync('sh', args, { cwd, encoding: 'utf8' });
  expect([status, readdirSync(cwd)]).toEqual([2, []]);
  expect(stderr).toContain(`“${option[1]}” could not be written: the disk is full`);
});
