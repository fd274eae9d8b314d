import type { Entitlement } from '../../../analysis/base/analysis.ts';
import {
  ELITE,
  ELITE_PLUS,
  ENTITLEMENT_LABELS,
  ENTITLEMENTS,
  THE_EXPERIENCE,
  type Tier,
} from '../../../licensing/plans.ts';
import type { Plan } from '../../contract/entities.ts';
import type { PlanRow } from '../database/schema.ts';
import { notFound } from '../http/handler.ts';
import { toDollars } from '../money.ts';
import type { Portal } from '../portal.ts';
import { TERM_DAYS } from '../time.ts';

type Offer = Pick<PlanRow, 'type' | 'audience' | 'description' | 'support' | 'amount_cents'>;

function firstVersion({ id, name, entitlements }: Tier, offer: Offer, extras: string[] = []): PlanRow {
  return {
    ...offer,
    id,
    name,
    entitlements: JSON.stringify(entitlements),
    extra_benefits: JSON.stringify(extras),
    allowed_devices: 2,
    is_popular: id === ELITE.id ? 1 : 0,
    is_deleted: 0,
  };
}

const FIRST_PLANS = [
  firstVersion(THE_EXPERIENCE, {
    type: 'free',
    audience: 'Students and trainees',
    description: 'Learn on your own data, with results on screen.',
    support: 'Forum and resources',
    amount_cents: 0,
  }),
  firstVersion(ELITE, {
    type: 'paid',
    audience: 'Academia',
    description: 'Keep your results, and export tables and figures.',
    support: '2 hours of setup and training; email support within 24 hours',
    amount_cents: 480_000,
  }),
  firstVersion(ELITE_PLUS, {
    type: 'paid',
    audience: 'Biotech/Pharma',
    description: 'Everything in Elite, with multi-data and single-cell analysis.',
    support: '4 hours of setup and training; email support within 24 hours',
    amount_cents: 960_000,
  }),
  firstVersion(
    { ...ELITE_PLUS, id: 'lic-3', name: 'Custom Analysis' },
    {
      type: 'custom',
      audience: 'Enterprise',
      description: 'Elite Plus, with work built to order for your team.',
      support: 'Dedicated account manager; 24/7 support',
      amount_cents: 0,
    },
    [
      'Custom workflows and integrations',
      'On-premise deployment',
      'Embeddings, vector database and AI knowledge base',
      'Supervised and unsupervised learning, and AI prediction',
    ],
  ),
];

/** Adds the plans that a new database lacks, and leaves admins' edits alone. */
export async function seedPlans({ db }: Portal): Promise<void> {
  await db
    .insertInto('plans')
    .values(FIRST_PLANS)
    .onConflict((clash) => clash.doNothing())
    .execute();
}

export function allPlans({ db }: Portal): Promise<PlanRow[]> {
  return db
    .selectFrom('plans')
    .selectAll()
    .orderBy((plan) => plan('type', '=', 'custom'))
    .orderBy('amount_cents')
    .execute();
}

export async function findPlan({ db }: Portal, id: string): Promise<PlanRow> {
  return (
    (await db.selectFrom('plans').selectAll().where('id', '=', id).executeTakeFirst()) ?? notFound('Plan')
  );
}

export async function planOnSale(portal: Portal, id: string): Promise<PlanRow> {
  const plan = await findPlan(portal, id);
  return plan.is_deleted || plan.type === 'custom' ? notFound('Plan') : plan;
}

export function entitlementsOf(plan: Pick<PlanRow, 'entitlements'>): Entitlement[] {
  return JSON.parse(plan.entitlements) as Entitlement[];
}

/** A plan on sale that costs more than the seat did, and allows more. */
export function isUpgrade(
  seat: Pick<PlanRow, 'entitlements'> & { unit_cents: number },
  plan: PlanRow,
): boolean {
  const allowsMore = entitlementsOf(plan).some((entitlement) => !entitlementsOf(seat).includes(entitlement));
  return plan.type === 'paid' && !plan.is_deleted && plan.amount_cents > seat.unit_cents && allowsMore;
}

export function toPlan(row: PlanRow): Plan {
  const entitlements = entitlementsOf(row);
  const extras = JSON.parse(row.extra_benefits) as string[];
  const features = ENTITLEMENTS.map((entitlement) => ({
    feature: ENTITLEMENT_LABELS[entitlement],
    is_allowed: entitlements.includes(entitlement),
    view_only:
      entitlement === 'analyse' && entitlements.includes('analyse') && !entitlements.includes('export'),
  }));
  return {
    license_id: row.id,
    license_name: row.name,
    license_type: row.type,
    audience: row.audience,
    description: row.description,
    support: row.support,
    amount: toDollars(row.amount_cents),
    license_duration: TERM_DAYS,
    allowed_devices: row.allowed_devices,
    is_popular: row.is_popular === 1,
    is_deleted: row.is_deleted,
    entitlements,
    extra_benefits: extras,
    benefits: [...features, ...extras.map((feature) => ({ feature, is_allowed: true, view_only: false }))],
  };
}
