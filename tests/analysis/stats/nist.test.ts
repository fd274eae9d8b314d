import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'vitest';
import { summarise } from '../../../src/analysis/stats/descriptives.ts';
import { oneWayAnova } from '../../../src/analysis/stats/one-way-anova.ts';
import digitsOfR from '../../reference/nist/digits.json' with { type: 'json' };
import { expectDigitsOfR } from '../../support/agreement.ts';
import { hasPublicData, PUBLIC_DATA } from '../../support/public-data.ts';

function readSet(folder: string, file: string) {
  const lines = readFileSync(join(PUBLIC_DATA, folder, file), 'utf8')
    .trimEnd()
    .split(/\r?\n/);
  const numbersIn = (line: string) => line.replace('(exact)', '').trim().split(/\s+/).map(Number);
  return {
    name: file.replace(/\.\w+$/, ''),
    rows: lines.slice(lines.findLastIndex((line) => /[a-z#]|--/.test(line)) + 1).map(numbersIn),
    certified: (label: RegExp, fromEnd = 0) =>
      numbersIn(lines.find((line) => label.test(line))!).at(-1 - fromEnd)!,
  };
}

describe.skipIf(!hasPublicData)('NIST Statistical Reference Datasets', () => {
  test.each(Object.entries(digitsOfR.univariate))('mean and SD of %s', (file, inR) => {
    const { name, rows, certified } = readSet('nist_univariate', file);
    const { mean, sd } = summarise(rows.flat());
    expectDigitsOfR(name, 'Mean', mean, certified(/ybar:|^mean /), inR.mean);
    expectDigitsOfR(name, 'SD', sd, certified(/ s: |^standardDeviation /), inR.sd);
  });

  test.each(Object.entries(digitsOfR.anova))('ANOVA of %s', (file, inR) => {
    const { name, rows, certified } = readSet('nist_anova', file);
    const members = [...Map.groupBy(rows.keys(), (index) => rows[index][0]).values()];
    const values = rows.map((row) => row[1]);
    const { squaresBetween: between, squaresWithin: within, f } = oneWayAnova(values, members);
    expectDigitsOfR(name, 'SS between', between, certified(/^Between/, 2), inR.between);
    expectDigitsOfR(name, 'SS within', within, certified(/^Within/, 1), inR.within);
    expectDigitsOfR(name, 'F', f, certified(/^Between/), inR.f);
    expectDigitsOfR(name, 'R²', between / (between + within), certified(/Certified R-Squared/), inR.rSquared);
  });
});
