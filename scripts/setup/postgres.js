import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fail, hasCommand, step } from './shell.js';
import { ensureSystemPackages } from './system-packages.js';

const DEBIAN_FOLDER = '/usr/lib/postgresql';
const NOBODY = 65534;

/** @returns {string | undefined} the folder of the server's programs; empty when they are on the PATH */
function findPostgres() {
  const versions = existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER) : [];
  const folders = versions
    .sort((a, b) => Number(b) - Number(a))
    .map((version) => join(DEBIAN_FOLDER, version, 'bin'));
  return (
    folders.find((folder) => existsSync(join(folder, 'initdb'))) ?? (hasCommand('initdb') ? '' : undefined)
  );
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}

/** Starts a throwaway server on loopback, which is stopped and deleted when this process exits.
 * @returns {Promise<string>} its address */
export async function startPostgres() {
  if (findPostgres() === undefined) ensureSystemPackages(['postgresql']);
  const programs = findPostgres() ?? fail('Install PostgreSQL, and put its initdb on the PATH.');
  const folder = mkdtempSync(join(tmpdir(), 'stars-postgres-'));
  // PostgreSQL refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  /** @param {string} program @param {string[]} args */
  const run = (program, ...args) =>
    step(join(programs, program), ['-D', 'data', ...args], {
      cwd: folder,
      stdio: ['ignore', 'ignore', 2],
      ...user,
    });

  process.once('exit', () => {
    if (existsSync(join(folder, 'data', 'postmaster.pid'))) run('pg_ctl', 'stop', '-m', 'immediate');
    rmSync(folder, { recursive: true, force: true });
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => process.exit(1));
  const port = await freePort();
  const locale = process.platform === 'linux' ? 'C.UTF-8' : 'en_US.UTF-8';
  const settings = `-p ${port} -h 127.0.0.1 -c unix_socket_directories= -c max_connections=300`;
  const started =
    run('initdb', '-U', 'stars', '-A', 'trust', '-E', 'UTF8', '--locale', locale, '--no-sync') &&
    run('pg_ctl', 'start', '-l', 'log', '-o', settings);
  return started ? `postgres://stars@127.0.0.1:${port}/postgres` : fail('PostgreSQL did not start.');
}
