import { changesValues } from './prepare-dataset.ts';
import type { Prepared, Stage } from '../base/prepared.ts';
import { keepsCounts, type Steps } from '../base/steps.ts';

const FILES: Record<Stage, (steps: Steps) => string> = {
  negateCt: () => 'negate-ct',
  referenceGenes: () => 'reference-genes',
  zerosMissing: () => 'zeros-missing',
  minValid: () => 'min-valid',
  log2: () => 'log2',
  normalise: ({ normalise }) => `normalise-${normalise}`,
  mostVariable: () => 'most-variable',
  impute: ({ impute }) => `impute-${impute}`,
  removeBatch: () => 'remove-batch',
};

/** The R files that, in this order, do the same to `x` and `scale`. They see those, `meta`, and the list `steps`. */
export function preparationFiles({ raw, steps, reports }: Prepared): string[] {
  const ids = reports.map(({ id }) => id).filter((id) => id !== 'removeBatch');
  const staysCounts = raw.scale === 'counts' && keepsCounts(steps);
  const names = ids.flatMap((id) => {
    if (id !== 'normalise' || raw.scale !== 'counts') return FILES[id](steps);
    if (!staysCounts) return [FILES[id](steps), 'counts-as-values'];
    return steps.normalise === 'quantile' ? FILES[id](steps) : [];
  });
  if (ids.some(changesValues)) names.push('round-off');
  if (ids.length < reports.length) {
    names.push('keep-for-tests');
    if (staysCounts) names.push('scale-for-display');
    names.push(FILES.removeBatch(steps), 'round-off');
  }
  return names.map((name) => `analysis/prepare/r/${name}.R`);
}
