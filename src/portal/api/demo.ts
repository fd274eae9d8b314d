import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { ELITE, ELITE_PLUS, type Tier } from '../../licensing/plans.ts';
import { hashPassword } from './accounts/passwords.ts';
import { markVerified } from './accounts/signup.ts';
import { findUser, insertUser } from './accounts/users.ts';
import { draftPurchase, placeOrder } from './billing/orders.ts';
import { findPlan } from './billing/plans.ts';
import { payOrder } from './billing/test-checkout/gateway.ts';
import type { UserRow } from './database/schema.ts';
import { activeSeatsHeld } from './licences/issue.ts';
import { takeBack } from './licences/seats.ts';
import { createOrganization } from './organizations/membership.ts';
import { transact, type Portal } from './portal.ts';
import { publishRelease } from './releases/publish.ts';
import { releaseFile } from './releases/records.ts';

export const DEMO_PASSWORD = 'stars-demo';

export const DEMO_ACCOUNTS = {
  elitePlus: { label: 'Elite Plus', email: 'demo@stars.example' },
  free: { label: 'The Experience', email: 'free@stars.example' },
  team: { label: 'Organization admin', email: 'team@stars.example' },
  admin: { label: 'Site admin', email: 'admin@stars.example' },
};

type Role = keyof typeof DEMO_ACCOUNTS;

/** What `POST /api/device/activate` takes. */
export interface DemoKey {
  licence_id: string;
  email: string;
  licence_key: string;
}

const TRAITS: Partial<Record<Role, Partial<UserRow>>> = {
  team: { occupation: 'administration', licence_for: 'organization' },
  admin: { is_admin: 1 },
};

async function buy(
  portal: Portal,
  user: UserRow,
  tier: Tier,
  quantity: number,
  organization_id?: string,
): Promise<void> {
  const plan = await findPlan(portal, tier.id);
  await payOrder(
    portal,
    await placeOrder(portal, user, plan, { ...draftPurchase(plan, quantity), organization_id }),
  );
}

async function ensureAccount(
  portal: Portal,
  role: Role,
  passwordHash: () => Promise<string>,
): Promise<UserRow> {
  const { email, label } = DEMO_ACCOUNTS[role];
  const existing = await findUser(portal, 'email', email);
  if (existing) return existing;
  const user = await insertUser(portal, {
    email,
    password_hash: await passwordHash(),
    first_name: 'Demo',
    last_name: label,
    institution: 'Demo Institute',
    occupation: 'academia',
    is_demo: 1,
    ...TRAITS[role],
  });
  await markVerified(portal, user);
  if (role === 'team')
    await buy(portal, user, ELITE, 3, (await createOrganization(portal, user, 'Demo Lab')).id);
  return user;
}

/** Bought again if it has run out or been revoked, so that `npm start` always has one. */
async function ensureDemoKey(portal: Portal, user: UserRow): Promise<DemoKey> {
  const held = await activeSeatsHeld(portal, user);
  const seat = held.find(({ plan_id }) => plan_id === ELITE_PLUS.id);
  if (seat) return { licence_id: seat.id, email: user.email, licence_key: seat.key };
  // A buyer takes a new seat only when they hold no other paid one.
  for (const other of held) if (other.type !== 'free') await takeBack(portal, other);
  await buy(portal, user, ELITE_PLUS, 1);
  return ensureDemoKey(portal, user);
}

async function ensurePlaceholderReleases(portal: Portal): Promise<void> {
  if (await portal.db.selectFrom('releases').select('id').executeTakeFirst()) return;
  for (const os of ['windows', 'mac'] as const) {
    const location = `Stars-${os}-placeholder.txt`;
    const notes =
      'A demo portal has no installer. This file stands in for one until a site admin publishes a release.';
    mkdirSync(dirname(releaseFile(portal, location)), { recursive: true });
    writeFileSync(releaseFile(portal, location), `${notes}\n`);
    await publishRelease(portal, 'demo', {
      version: '0.0.0',
      os,
      arch: '',
      location,
      sha256: '',
      sha512: '',
      notes,
    });
  }
}

export function seedDemo(portal: Portal): Promise<DemoKey> {
  let hash: Promise<string> | undefined;
  const passwordHash = (): Promise<string> =>
    (hash ??= hashPassword(DEMO_PASSWORD, portal.config.passwordCost));
  return transact(portal, async (portal) => {
    for (const role of ['admin', 'free', 'team'] as const) await ensureAccount(portal, role, passwordHash);
    await ensurePlaceholderReleases(portal);
    return ensureDemoKey(portal, await ensureAccount(portal, 'elitePlus', passwordHash));
  });
}
