import { randomUUID } from 'node:crypto';
import { PortalError } from '../../contract/errors.ts';
import { normaliseCode } from '../../contract/keys.ts';
import { audit } from '../audit.ts';
import { notFound, type Handlers, type ParsedInput } from '../http/handler.ts';
import { transact, type Portal } from '../portal.ts';
import { digest, newSecret } from '../random.ts';
import { guess } from '../rate-limit.ts';
import { ensureFreeKey } from './issue.ts';
import { grantLease, type Leased } from './leases.ts';
import {
  boundDevices,
  seatsInReach,
  selectSeats,
  SUBSCRIPTION_STATUS,
  toDevice,
  type Seat,
} from './records.ts';
import { releaseDevices } from './seats.ts';

type Activation = ParsedInput<'POST /api/device/bind'>;
type Binding = Leased & {
  row_id: string;
  device_id: string;
  released_at: number | null;
  allowed_devices: number;
};

/** Counts and binds in the caller's transaction. A device that activates again keeps its place. */
async function bind(
  portal: Portal,
  seat: Seat,
  input: Activation,
): Promise<{ lease: string; device_token: string }> {
  const lease = grantLease(portal, seat, input);
  const bound = await boundDevices(portal, [seat.id]);
  const known = bound.find((device) => device.device_id === input.device_id);
  if (!known && bound.length >= seat.allowed_devices) {
    const names = bound.map((device) => device.name).join(', ');
    throw new PortalError(
      'device-limit',
      `This license is in use on all its devices (${names}). Remove one first.`,
    );
  }
  const device_token = newSecret();
  const details = {
    token_digest: digest(device_token),
    name: input.device_name,
    os: input.os,
    app_version: input.app_version,
    last_seen_at: portal.now(),
  };
  if (known) {
    await portal.db.updateTable('devices').set(details).where('id', '=', known.id).execute();
  } else {
    const place = {
      id: randomUUID(),
      licence_id: seat.id,
      device_id: input.device_id,
      bound_at: portal.now(),
    };
    await portal.db
      .insertInto('devices')
      .values({ ...place, ...details })
      .execute();
    await audit(portal, seat.holder_email ?? '', 'device.bound', seat.id, input.device_id);
  }
  return { lease, device_token };
}

// Not a signed refusal: after a restore from backup, devices that the portal forgot keep their leases.
function unknownDevice(): never {
  throw new PortalError('unknown-device', 'This device is not activated. Please activate it again.');
}

async function bindingOf(portal: Portal, token: string): Promise<Binding> {
  const binding = await portal.db
    .selectFrom('devices')
    .innerJoin('licences', 'licences.id', 'devices.licence_id')
    .innerJoin('plans', 'plans.id', 'licences.plan_id')
    .select(['devices.id as row_id', 'device_id', 'released_at'])
    .select(['licences.id', 'holder_email', 'plan_id', 'expires_at', 'revoked_at'])
    .select(SUBSCRIPTION_STATUS)
    .select(['plans.name as plan_name', 'entitlements', 'allowed_devices'])
    .where('token_digest', '=', digest(token))
    .executeTakeFirst();
  return binding ?? unknownDevice();
}

export async function unbind(
  portal: Portal,
  actor: string,
  licenceIds: string[],
  deviceId: string,
): Promise<{ message: string }> {
  const devices = (await boundDevices(portal, licenceIds)).filter((device) => device.device_id === deviceId);
  if (devices.length === 0) notFound('Device');
  for (const { licence_id } of devices) {
    await releaseDevices(portal, licence_id, deviceId);
    await audit(portal, actor, 'device.released', licence_id, deviceId);
  }
  return { message: 'Device removed successfully!' };
}

export const deviceHandlers = {
  async 'POST /api/device/activate'(input, { portal, request }) {
    const activated = await guess(portal, [['key-by-address', request.ip]], () =>
      transact(portal, async (portal) => {
        const seat = await selectSeats(portal)
          .where('licences.id', '=', normaliseCode(input.licence_id))
          .where('key', '=', normaliseCode(input.licence_key))
          .where('holder_email', '=', input.email)
          .executeTakeFirst();
        return seat && bind(portal, seat, input);
      }),
    );
    if (activated) return activated;
    throw new PortalError(
      'invalid-key',
      'This ID, email and license key do not match. Please check and try again.',
    );
  },

  'POST /api/device/bind'(input, { portal, user }) {
    return transact(portal, async (portal) => {
      if (!input.licence_id) await ensureFreeKey(portal, user);
      const held = (await seatsInReach(portal, user)).filter((seat) => seat.isMine);
      const seat = input.licence_id ? held.find(({ id }) => id === input.licence_id) : held[0];
      return bind(portal, seat ?? notFound('License'), input);
    });
  },

  async 'POST /api/device/renew'(input, { portal }) {
    const binding = await bindingOf(portal, input.device_token);
    if (binding.device_id !== input.device_id) unknownDevice();
    const lease = grantLease(portal, binding, input, binding.released_at !== null);
    portal.sightings.set(binding.row_id, { last_seen_at: portal.now(), app_version: input.app_version });
    return { lease };
  },

  async 'POST /api/device/list'({ device_token }, { portal }) {
    const { id, released_at, allowed_devices } = await bindingOf(portal, device_token);
    if (released_at !== null) unknownDevice();
    return { allowed_devices, data: (await boundDevices(portal, [id])).map(toDevice) };
  },

  'POST /api/device/deactivate'({ device_token }, { portal }) {
    return transact(portal, async (portal) => {
      const binding = await bindingOf(portal, device_token);
      if (binding.released_at === null) await unbind(portal, 'device', [binding.id], binding.device_id);
      return { message: 'This device is deactivated.' };
    });
  },

  'POST /api/device/unbind'({ deviceId, licence_id }, { portal, user }) {
    return transact(portal, async (portal) => {
      const ids = (await seatsInReach(portal, user)).map(({ id }) => id);
      return unbind(portal, user.email, licence_id ? ids.filter((id) => id === licence_id) : ids, deviceId);
    });
  },
} satisfies Partial<Handlers>;
