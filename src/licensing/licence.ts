import type { Entitlement } from '../analysis/base/analysis.ts';
import { StarsError } from '../common/errors.ts';
import { ENTITLEMENT_LABELS, ENTITLEMENTS, firstTierWith } from './plans.ts';

export interface Licence {
  /** Shown in About and by `--version`. */
  name: string;
  entitlements: readonly Entitlement[];
}

/** A build with no vendor has every feature. */
export const SOURCE_BUILD: Licence = {
  name: 'source build',
  entitlements: ENTITLEMENTS,
};

export function whyLocked(entitlement: Entitlement): string {
  return `“${ENTITLEMENT_LABELS[entitlement]}” comes with the ${firstTierWith(entitlement).name} plan.`;
}

export function requireEntitlement(licence: Licence, entitlement: Entitlement): void {
  if (!licence.entitlements.includes(entitlement))
    throw new StarsError('not-licensed', whyLocked(entitlement), { entitlement });
}
