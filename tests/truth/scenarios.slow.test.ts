/** The command, with no option but the question, on simulated studies whose answer is known. */
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { logEntry } from '../support/agreement.ts';
import { STARS } from '../support/commands.ts';
import { PUBLIC_DATA } from '../support/public-data.ts';

const SCORER = join(PUBLIC_DATA, '../truth/score.R');
const MORE = join(import.meta.dirname, 'more-scenarios.R');
const SCENARIOS = 31;
const SCORE = String.raw`(\d+) hits, +(\d+)% false, power +(\d+|NA)%`;
const LINE = new RegExp(String.raw`^(\S+) +pass +${SCORE} \| reference +${SCORE}$`);

function score(seed: number): Promise<string[]> {
  const command = `'${process.execPath}' '${STARS}'`;
  return new Promise((resolve) =>
    execFile('Rscript', [SCORER, command, String(seed), MORE], (error, stdout, stderr) =>
      resolve((stdout || stderr || String(error)).trim().split('\n')),
    ),
  );
}

test.runIf(existsSync(SCORER)).concurrent.each([1, 2, 3, 4, 5])(
  'the default gives the true answer in every scenario, with seed %i',
  async (seed) => {
    const lines = await score(seed);
    expect(lines.filter((line) => !LINE.test(line))).toEqual([
      `${SCENARIOS} of ${SCENARIOS} scenarios get the true answer by default`,
    ]);
    for (const [, scenario, ...numbers] of lines
      .map((line) => LINE.exec(line))
      .filter((match) => match !== null)) {
      const [stars, reference] = [0, 3].map((at) => {
        const [hits, falsePercent, power] = numbers.slice(at).map(Number);
        return { hits, falsePercent, power };
      });
      logEntry({ scenario, stars, reference });
    }
  },
  1_200_000,
);
