/** Carries the requests of the website's account panel through the engine. */
import { toReport } from '../../common/errors.ts';
import type { MethodInput } from '../../engine/methods/index.ts';
import type { PortalClient } from '../../portal/contract/client.ts';
import { PortalError, type PortalErrorCode } from '../../portal/contract/errors.ts';
import type { ThisDevice } from '../../portal/web/account-panel/device.ts';
import { call } from '../bridge/call.ts';
import type { Account } from './status.ts';

async function asPortal<Value>(work: Promise<Value>): Promise<Value> {
  try {
    return await work;
  } catch (error) {
    const { message, details = {} } = toReport(error);
    const { code = 'internal', field } = details as { code?: PortalErrorCode; field?: string };
    throw new PortalError(code, message, { field });
  }
}

export const portalThroughEngine = ((route: string, input?: object) =>
  asPortal(call('portal.call', { route, input } as MethodInput<'portal.call'>))) as PortalClient;

export function deviceThroughEngine({ id, name }: Account['device']): ThisDevice {
  return {
    id,
    name,
    bind: (licenceId) => asPortal(call('licence.bind', { licenceId })),
    activate: (key) => asPortal(call('licence.activate', key)),
    // The panel has just removed this device from one of the user's keys, which may not be the one in use.
    forgetLease: () => asPortal(call('licence.renew', {})),
  };
}
