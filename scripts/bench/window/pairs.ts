import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededUniform } from '../../../src/analysis/stats/random.ts';
import { countsFolder } from '../command/counts.ts';
import { keptFolder } from '../folders.ts';

/** Numbers for each sample. The verdicts try adjusting for the usual ones. */
export const USUAL = ['RIN', 'Weight', 'BMI'];
export const UNUSUAL = ['Purity', 'Viability', 'Yield'];
const COVARIATES = [...USUAL, ...UNUSUAL];
/** Yes or No for each donor. */
export const TRAITS = ['Smoker', 'Diabetic', 'Vaccinated'];

/** The 100 pairs of the whole command, with columns that have no effect. */
export function pairsWithColumns(): string {
  const plain = countsFolder('pairs');
  return keptFolder('counts-pairs-columns', (draft) => {
    const uniform = seededUniform(1);
    const [header, ...samples] = readFileSync(join(plain, 'Metadata.csv'), 'utf8').trim().split(/\r?\n/);
    const donors = samples.map(() => TRAITS.map(() => (uniform() < 0.5 ? 'No' : 'Yes')));
    const rows = samples.map((own, at) => [
      own,
      ...COVARIATES.map(() => (60 + 40 * uniform()).toFixed(1)),
      ...donors[at >> 1],
    ]);
    mkdirSync(draft);
    copyFileSync(join(plain, 'Data.csv'), join(draft, 'Data.csv'));
    writeFileSync(join(draft, 'Metadata.csv'), [[header, ...COVARIATES, ...TRAITS], ...rows].join('\n'));
  });
}
