import { z } from 'zod';
import { device, download, ownLicence } from '../entities.ts';
import { email, id, line, optionalLine } from '../fields.ts';
import { answer, done, noInput, type RouteTable } from '../route.ts';

const leaseRequest = z.object({
  device_id: id,
  nonce: line.min(16).describe('Random, and new for each request'),
  app_version: optionalLine.default(''),
  key_ids: z
    .array(id)
    .max(20)
    .default([])
    .describe('The signing keys that this build trusts; the newest of them signs the answer'),
});

const activation = leaseRequest.extend({ device_name: line, os: line });

const activated = answer({
  lease: z.string().describe('A compact JWS, signed with Ed25519'),
  device_token: z.string().describe('Kept by the device, to renew and to deactivate'),
});

export const licenceRoutes = {
  'POST /api/licences/:licence_id/assign': {
    summary:
      "Assign a seat and mail its key. Re-assigning changes the key and releases the old holder's devices",
    access: 'user',
    input: z.object({ licence_id: id, name: line, email, organization_id: id.optional() }),
    output: done,
  },
  'POST /api/licences/:licence_id/unassign': {
    summary: 'Take a seat back, change its key and release its devices',
    access: 'user',
    input: z.object({ licence_id: id }),
    output: done,
  },
  'POST /api/licences/:licence_id/email': {
    summary: 'Mail the key to its holder again',
    access: 'user',
    input: z.object({ licence_id: id }),
    output: done,
  },
  'POST /api/licences/validate': {
    summary: "Validate one of the caller's keys, and get download links that work for an hour",
    access: 'user',
    input: z.object({ licence_key: line }),
    output: answer({ message: z.string(), licence: ownLicence, data: z.array(download) }),
  },
  'GET /api/device/sdkliks': {
    summary: 'The highest version for each system and processor; its link works once a key is validated',
    access: 'user',
    input: noInput,
    output: answer({ data: z.array(download) }),
  },
  'GET /api/downloads/:sdk_id': {
    summary: 'An installer',
    access: 'ticket',
    input: z.object({ sdk_id: id, ticket: optionalLine.default('') }),
    output: 'file',
  },
  'GET /api/updates/:feed': {
    summary: 'The version that installed apps update to, as electron-updater reads it',
    access: 'public',
    input: z.object({
      feed: id.describe('latest.yml (Windows), latest-mac.yml, latest-linux.yml or latest-linux-arm64.yml'),
    }),
    output: 'file',
  },
  'GET /api/updates/:sdk_id/:file_name': {
    summary: 'An installer that the update feed names',
    access: 'public',
    input: z.object({ sdk_id: id, file_name: id }),
    output: 'file',
  },
  'POST /api/device/activate': {
    summary: 'Bind a device with the mailed ID, e-mail and key',
    access: 'public',
    input: activation.extend({ licence_id: id, email, licence_key: line }),
    output: activated,
  },
  'POST /api/device/bind': {
    summary: 'Bind a device to a key assigned to the caller, by default the best',
    access: 'user',
    input: activation.extend({ licence_id: id.optional() }),
    output: activated,
  },
  'POST /api/device/renew': {
    summary: 'Renew a lease; a 403 carries a signed refusal',
    access: 'device',
    input: leaseRequest.extend({ device_token: id }),
    output: answer({ lease: z.string() }),
  },
  'POST /api/device/list': {
    summary: "The devices bound to this device's key",
    access: 'device',
    input: z.object({ device_token: id }),
    output: answer({ allowed_devices: z.number(), data: z.array(device) }),
  },
  'POST /api/device/deactivate': {
    summary: 'Release this device',
    access: 'device',
    input: z.object({ device_token: id }),
    output: done,
  },
  'POST /api/device/unbind': {
    summary: 'Release a device from the keys that the caller holds or manages',
    access: 'user',
    input: z.object({ deviceId: id, licence_id: id.optional() }),
    output: done,
  },
} satisfies RouteTable;
