import { changesValues } from './prepare-dataset.ts';
import type { Prepared } from '../base/prepared.ts';
import type { StepId, Steps } from '../base/steps.ts';

const FILES: Record<StepId, (steps: Steps) => string> = {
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
  const names = ids.map((id) => FILES[id](steps));
  if (ids.some(changesValues)) names.push('round-off');
  if (ids.length < reports.length) {
    if (raw.scale === 'counts' && steps.normalise === 'none') names.push('scale-for-display');
    names.push(FILES.removeBatch(steps), 'round-off');
  }
  return names.map((name) => `analysis/prepare/r/${name}.R`);
}
