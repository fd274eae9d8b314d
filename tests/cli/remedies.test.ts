import { Command } from 'commander';
import { spawnSync } from 'node:child_process';
import { beforeAll, expect, test } from 'vitest';
import { choicesOf } from '../../src/cli/import-options.ts';
import { withRemedy, wordRemediesFor } from '../../src/cli/remedies.ts';
import { addSourceOptions } from '../../src/cli/source.ts';
import { inlineCompute } from '../../src/common/compute.ts';
import { readDataFolder } from '../../src/formats/data-folder.ts';
import { answered } from '../../src/renderer/import-assistant/choosing.ts';
import { questionOf, type Action } from '../../src/study/questions.ts';
import { DATA, METADATA, refusalOf, valuesOf } from '../formats/folders.ts';
import { scratchFolder } from '../support/engine.ts';

const verb = () => addSourceOptions(new Command('verb').option('--paired').option('--no-tukey'));
const optionsOf = (action: Action) =>
  withRemedy('', { choices: [{ label: '', action }] }).replace('\n  : ', '');
beforeAll(() => wordRemediesFor(verb()));

/** As a shell would hand them over. */
function wordsOf(options: string): string[] {
  const { stdout } = spawnSync('sh', ['-c', `printf '%s\\0' ${options}`], { encoding: 'utf8' });
  return stdout.split('\0').slice(0, -1);
}

test.each<[Action, string]>([
  [{ parameters: { paired: true, limitOfDetection: 0 } }, '--paired --limit-of-detection 0'],
  [{ parameters: { paired: false } }, 'without --paired'],
  [{ parameters: { tukey: false } }, '--no-tukey'],
  [{ parameters: { tukey: true } }, 'without --no-tukey'],
  [{ request: { dropShared: true, dataType: '' } }, '--drop-shared --data-type ""'],
  [{ meanings: [{ column: 'Vital status', meaning: { event: 'Dead' } }] }, '--event-in "Vital status=Dead"'],
])('%j is %s', (action, options) => expect(optionsOf(action)).toBe(options));

test('the likely answer is marked, and settings are named', () => {
  const choices = [{ label: 'Pair them', isLikely: true, action: { parameters: { paired: true } } }];
  expect(withRemedy('Why.', { choices, settings: ['dataFiles', 'headerRow'] })).toBe(
    'Why.\n  Pair them (likely): --paired\n  The options are --data, --header-row.',
  );
});

test.skipIf(process.platform === 'win32').each([
  ['decimal-mark', { 'Data.csv': 'Symbol\tS1\tS2\tS3\nA\t1,234\t438\t7\n', 'Metadata.csv': METADATA }],
  ['short-row', { 'Data.csv': 'Symbol,S1,S2,S3\nA,1,2\nB,1,2,3\n', 'Metadata.csv': METADATA }],
  ['not-a-number', { 'Data.csv': `${DATA}B,1,it's $HOME,3\nC,4,5,6\n`, 'Metadata.csv': METADATA }],
  ['metadata-file', { 'Data.csv': DATA, 'Metadata 1.csv': METADATA, 'Metadata 2.csv': METADATA }],
  ['data-file', { 'a (1).csv': DATA, 'b.csv': DATA, 'Metadata.csv': METADATA }],
])('each answer to %s mends the import, alike as a button and as an option', async (code, files) => {
  const folder = scratchFolder(files);
  const question = questionOf(await refusalOf(readDataFolder(folder, inlineCompute)));
  expect(question?.code).toBe(code);
  for (const { action } of question!.choices) {
    const options = verb()
      .parse(wordsOf(optionsOf(action)), { from: 'user' })
      .opts();
    const [typed, clicked] = await Promise.all(
      [choicesOf(folder, options), answered({}, action)].map((choices) =>
        readDataFolder(folder, inlineCompute, { choices }),
      ),
    );
    expect(valuesOf(typed)).toEqual(valuesOf(clicked));
  }
});

test('an answer keeps the earlier choices about the same file', () => {
  const earlier = { files: { 'a.csv': { headerRow: 2 } }, zeros: 'missing' as const };
  expect(answered(earlier, { importChoices: { files: { 'a.csv': { decimal: 'comma' } } } })).toEqual({
    files: { 'a.csv': { headerRow: 2, decimal: 'comma' } },
    zeros: 'missing',
  });
});
