import type { Scale } from '../../study/dataset.ts';
import type { ScaleDoubt } from '../../study/scale-question.ts';
import type { ParameterValues } from '../base/parameters.ts';
import type { Note } from '../results/result.ts';

export interface Detected {
  scale: Scale;
  /** Such as "values run from 2 to 14". */
  scaleReason: string;
  scaleDoubt?: ScaleDoubt;
}

function consequence(detected: Scale, chosen: Scale, steps: ParameterValues): string | undefined {
  if (detected === chosen) return undefined;
  if (detected === 'ct')
    return 'like Ct, where lower is more, but are not treated so, and every direction will be reversed';
  if (chosen === 'ct')
    return detected === 'counts' ? 'like sequencing counts, but are treated as Ct' : undefined;
  if (detected === 'counts')
    return chosen === 'linear' && steps.normalise !== undefined && steps.normalise !== 'none'
      ? undefined
      : 'like raw sequencing counts, but are not treated as counts, so a deeper library will pass for higher expression';
  if (detected === 'linear')
    return chosen === 'log2' ? 'unlogged, but are treated as log2, so fold changes will be wrong' : undefined;
  if (chosen === 'counts') return 'like logarithms, but are treated as sequencing counts';
  return steps.log2 === true
    ? 'like logarithms already, and are logged again, which shrinks every fold change'
    : 'like logarithms, but are treated as linear, so fold changes will be too small';
}

/** Where the scale in use is not the one that the values look like, and that would mislead. */
export function scaleWarnings(
  { scale, scaleReason, scaleDoubt }: Detected,
  chosen: Scale,
  steps: ParameterValues = {},
): Note[] {
  const text = !scaleDoubt?.readings.includes(chosen) && consequence(scale, chosen, steps);
  return text
    ? [{ level: 'warning', text: `The values look ${text} (${scaleReason}). Check the scale.` }]
    : [];
}
