import { defineKernel } from '../../common/compute.ts';
import { levelsOf, rowOf, sharedFloat64, sharedInt32 } from '../../study/dataset.ts';
import { refuse } from '../../common/errors.ts';
import { attributeNamed } from '../../study/lookup.ts';
import { Observations, roundToTie } from '../stats/observations.ts';
import { sortedPresent } from '../stats/sort.ts';
import { formatCount, plural } from '../../common/wording.ts';
import type { StepId } from '../base/steps.ts';
import { cellsOf, keepRows, overRows, type Cells, type Work } from './work.ts';
import type { Report } from '../base/prepared.ts';

/** How many of `count` make up the percentage; 70% of 10 is 7, whatever the rounding. */
function shareOf(percent: number, count: number): number {
  return Math.max(1, Math.ceil((percent * count) / 100 - 1e-9));
}

const validKernel = defineKernel(
  'filter-valid',
  ({
    matrix,
    levels,
    percent,
    above,
    kept,
  }: Cells & { levels: number[][]; percent: number; above: number; kept: Int32Array }) =>
    (start, end) => {
      for (let row = start; row < end; row++) {
        const values = rowOf(matrix, row);
        for (const members of levels) {
          let valid = 0;
          for (let index = 0; index < members.length; index++) if (values[members[index]] > above) valid++;
          if (valid >= shareOf(percent, members.length)) kept[row] = 1;
        }
      }
    },
);

const varianceKernel = defineKernel(
  'filter-variance',
  ({ matrix, columns, variances }: Cells & { variances: Float64Array }) => {
    const observations = new Observations(columns.length);
    return (start, end) => {
      for (let row = start; row < end; row++)
        variances[row] = roundToTie(observations.gather(rowOf(matrix, row), columns).variance);
    };
  },
);

export const FILTER_KERNELS = [validKernel, varianceKernel];

function keep(
  work: Work,
  rule: string,
  remedy: string,
  step: StepId,
  isKept: (row: number) => boolean,
): Report {
  const before = work.dataset.symbols.length;
  work.dataset = keepRows(work.dataset, isKept);
  const after = work.dataset.symbols.length;
  if (after === 0) refuse(`The preparation leaves nothing: no symbol has ${rule}. ${remedy}`, [step]);
  const share = `${formatCount(after)} of ${plural(before, 'symbol')}`;
  return { outcome: `Kept ${share}`, methods: `We kept the ${share} with ${rule}.` };
}

export async function filterValid(work: Work): Promise<Report> {
  const { dataset, samples, columns, steps } = work;
  const { validBy, log2, logOffset } = steps;
  const percent = steps.minValid ?? 0;
  const levelOf = validBy ? attributeNamed(samples, validBy).values : samples.ids.map(() => 'all');
  const members = Map.groupBy(columns, (column) => levelOf[column]);
  const levels = levelsOf([...members.keys()]).map((level) => members.get(level) ?? []);
  // A value that the logarithm is about to lose is not valid.
  const above = dataset.scale === 'counts' ? 0 : log2 ? -logOffset : -Infinity;
  const kept = sharedInt32(dataset.matrix.rows);
  await work.compute.run(
    validKernel,
    { ...cellsOf(work), levels, percent, above, kept },
    overRows(work, 'Filtering symbols'),
  );
  const rule = `${dataset.scale === 'counts' ? 'reads' : 'a valid value'} in at least ${percent}% of the samples${validBy && ` of at least one level of ${validBy}`}`;
  return keep(work, rule, 'Lower the percentage.', 'minValid', (row) => kept[row] === 1);
}

export async function filterVariance(work: Work): Promise<Report> {
  const percent = work.steps.mostVariable ?? 100;
  const variances = sharedFloat64(work.dataset.matrix.rows);
  await work.compute.run(
    varianceKernel,
    { ...cellsOf(work), variances },
    overRows(work, 'Filtering symbols'),
  );
  const { sorted } = sortedPresent(variances);
  // Symbols that tie at the limit all stay, so their order in the file decides nothing.
  const least = sorted[sorted.length - shareOf(percent, sorted.length)];
  return keep(
    work,
    `a variance in the top ${percent}%`,
    'A variance needs two values.',
    'mostVariable',
    (row) => variances[row] >= least,
  );
}
