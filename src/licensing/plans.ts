import type { Entitlement } from '../analysis/base/analysis.ts';

/** Every entitlement, in the order and words of the pricing page. */
export const ENTITLEMENT_LABELS: Record<Entitlement, string> = {
  chart: 'Import, prepare, group and chart',
  analyse: 'Statistical analyses, PCA, ANOVA and correlation',
  'keep-results': 'Save results in the workspace',
  export: 'Export tables and figures',
  'multi-data': 'Multi-data analysis',
  'single-cell': 'Single-cell analysis',
};

export const ENTITLEMENTS = Object.keys(ENTITLEMENT_LABELS) as Entitlement[];

export interface Tier {
  id: string;
  name: string;
  entitlements: readonly Entitlement[];
}

/** Also what the app allows with no account, or once a lease has ended. */
export const THE_EXPERIENCE: Tier = {
  id: 'lic-0',
  name: 'The Experience',
  entitlements: ['chart', 'analyse'],
};

export const ELITE: Tier = {
  id: 'lic-1',
  name: 'Elite',
  entitlements: [...THE_EXPERIENCE.entitlements, 'keep-results', 'export'],
};

export const ELITE_PLUS: Tier = { id: 'lic-2', name: 'Elite Plus', entitlements: ENTITLEMENTS };

export function firstTierWith(entitlement: Entitlement): Tier {
  return [THE_EXPERIENCE, ELITE].find((tier) => tier.entitlements.includes(entitlement)) ?? ELITE_PLUS;
}
