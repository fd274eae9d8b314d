import { pairingColumn } from '../../study/design.ts';
import { attributeNamed } from '../../study/lookup.ts';
import type { Input } from './analysis.ts';

/** The samples in play whose subject has an earlier one. */
export function laterRows({
  samples,
  design,
  columns,
}: Pick<Input, 'samples' | 'design' | 'columns'>): Set<number> {
  const { values } = attributeNamed(samples, pairingColumn(design));
  const seen = new Set<string>();
  return new Set(
    columns.filter((sample) => {
      const isLater = values[sample] !== '' && seen.has(values[sample]);
      seen.add(values[sample]);
      return isLater;
    }),
  );
}
