import type { Preparation } from '../../prepare/analysed-values.ts';
import type { Note } from '../../results/result.ts';
import { formatCount, plural } from '../../../common/wording.ts';

const REASONS = {
  'too-few-groups': 'Fewer than two groups have values',
  'too-few-levels': 'A factor has values at fewer than two levels',
  'empty-cell': 'A combination of the two factors has no values',
  'no-replicates': 'No group has more than one value',
  'single-value': 'A group has only one value',
  'no-variation': 'The values do not vary within any group',
  'constant-group': 'The values do not vary within a group',
  'all-equal': 'All values are equal',
  'too-few-values': 'Too few values for the model',
  confounded: 'In the values present, the question is confounded with the subjects or another column',
  'no-noise': 'The model leaves no variation to test against',
  overflow: 'The values are too large or too small to compute with',
};

export type Untestable = keyof typeof REASONS;

/** '' for a symbol that was tested. */
export function reasonOf({ untestable, p }: { untestable?: Untestable; p: number }): string {
  if (untestable) return REASONS[untestable];
  return Number.isNaN(p) ? REASONS.overflow : '';
}

/** A symbol that was filtered out looks empty to the test, so the filter's reason comes first. */
export function withFilterReasons(reasons: readonly string[], preparation: Preparation): string[] {
  return reasons.map((reason, row) => preparation.filterReason(row) || reason);
}

/** Counts the symbols that passed the filter and still could not be tested. */
export function untestedNotes(reasons: readonly string[], preparation: Preparation): Note[] {
  const counts = new Map<string, number>();
  let total = 0;
  reasons.forEach((reason, row) => {
    if (!reason || preparation.filterReason(row)) return;
    counts.set(reason, (counts.get(reason) ?? 0) + 1);
    total++;
  });
  if (total === 0) return [];
  const causes = [...counts].map(([reason, count]) => `${reason.toLowerCase()} (${formatCount(count)})`);
  return [
    {
      level: reasons.every(Boolean) ? 'warning' : 'info',
      text: `${plural(total, 'symbol')} could not be tested: ${causes.join('; ')}.`,
    },
  ];
}
