import { createReadStream, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Release } from '../../contract/entities.ts';
import type { ReleaseRow } from '../database/schema.ts';
import { notFound, type FileAnswer } from '../http/handler.ts';
import type { Portal } from '../portal.ts';
import { iso } from '../time.ts';

/** How each system's installer ends, and how Stars names it. */
export const INSTALLERS = {
  windows: { given: '.exe', served: '.exe' },
  mac: { given: '.zip', served: '.app.zip' },
  linux: { given: '.appimage', served: '.AppImage' },
} as const;

export function releaseFile(portal: Portal, name: string): string {
  return join(portal.config.dataFolder, 'releases', name);
}

export function isHostedElsewhere(location: string): boolean {
  return location.startsWith('https://') && URL.canParse(location);
}

export function fileNameOf(location: string): string {
  const path = isHostedElsewhere(location) ? new URL(location).pathname : location;
  return path.slice(path.lastIndexOf('/') + 1);
}

export function isInstaller({ os, location }: Pick<ReleaseRow, 'os' | 'location'>): boolean {
  return fileNameOf(location).toLowerCase().endsWith(INSTALLERS[os].given);
}

/** The name that a customer's browser saves. Another host chooses its own. */
export function downloadNameOf(row: ReleaseRow): string {
  return isInstaller(row) && !isHostedElsewhere(row.location)
    ? `Stars${INSTALLERS[row.os].served}`
    : fileNameOf(row.location);
}

export function toRelease(row: ReleaseRow): Release {
  return {
    sdk_id: row.id,
    sdk_os: row.os,
    arch: row.arch,
    version: row.version,
    file_name: fileNameOf(row.location),
    location: row.location,
    sha256: row.sha256,
    sha512: row.sha512,
    notes: row.notes,
    downloads: row.downloads,
    published_at: iso(row.published_at),
    is_withdrawn: row.withdrawn_at !== null,
  };
}

export function isPreview({ version }: ReleaseRow): boolean {
  return version.includes('-');
}

/** Highest version first, with previews after all others. Of one version, the last published comes first. */
export async function offeredReleases({ db }: Portal): Promise<ReleaseRow[]> {
  const rows = await db
    .selectFrom('releases')
    .selectAll()
    .where('withdrawn_at', 'is', null)
    .orderBy('published_at', 'desc')
    .execute();
  return rows.sort(
    (a, b) =>
      Number(isPreview(a)) - Number(isPreview(b)) ||
      b.version.localeCompare(a.version, 'en', { numeric: true }),
  );
}

/** Counts the download. */
export async function sendRelease(portal: Portal, id: string): Promise<FileAnswer> {
  const release = await portal.db
    .updateTable('releases')
    .set((row) => ({ downloads: row('downloads', '+', 1) }))
    .where('id', '=', id)
    .where('withdrawn_at', 'is', null)
    .returningAll()
    .executeTakeFirst();
  if (!release) notFound('Release');
  if (isHostedElsewhere(release.location)) return { redirect: new URL(release.location).href };
  const file = releaseFile(portal, release.location);
  const { size } = statSync(file, { throwIfNoEntry: false }) ?? notFound('Installer');
  return {
    name: downloadNameOf(release),
    type: 'application/octet-stream',
    content: createReadStream(file),
    size,
  };
}
