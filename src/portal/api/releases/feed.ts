/** What electron-updater's generic provider reads. */
import type { ReleaseRow } from '../database/schema.ts';
import { notFound, type Handlers } from '../http/handler.ts';
import type { Portal } from '../portal.ts';
import { spend } from '../rate-limit.ts';
import { iso } from '../time.ts';
import { INSTALLERS, isInstaller, isPreview, offeredReleases, sendRelease } from './records.ts';

interface Feed {
  os: ReleaseRow['os'];
  /** A version is held back until it has an installer for each of these. */
  needs: ReleaseRow['arch'][];
  mayHave?: ReleaseRow['arch'][];
}

/** With one Mac installer alone, Intel Macs would find none, or Apple Silicon would be moved to Intel's. */
const FEEDS = new Map<string, Feed>([
  ['latest.yml', { os: 'windows', needs: ['x64'], mayHave: ['arm64'] }],
  ['latest-mac.yml', { os: 'mac', needs: ['arm64', 'x64'] }],
  ['latest-linux.yml', { os: 'linux', needs: ['x64'] }],
  ['latest-linux-arm64.yml', { os: 'linux', needs: ['arm64'] }],
]);

/** The updater picks its file by the processor in the name. */
const updateNameOf = ({ version, arch, os }: ReleaseRow): string =>
  `Stars-${version}-${arch}${INSTALLERS[os].served}`;

async function updatesOffered(portal: Portal): Promise<ReleaseRow[]> {
  return (await offeredReleases(portal)).filter(
    (row) => row.arch && row.sha512 && isInstaller(row) && !isPreview(row),
  );
}

function installersIn({ os, needs, mayHave = [] }: Feed, offered: ReleaseRow[]): ReleaseRow[] {
  const versions = Map.groupBy(
    offered.filter((row) => row.os === os),
    ({ version }) => version,
  );
  const rows =
    [...versions.values()].find((rows) => needs.every((arch) => rows.some((row) => row.arch === arch))) ?? [];
  return [...needs, ...mayHave].flatMap((arch) => rows.find((row) => row.arch === arch) ?? []);
}

/** The ids of the releases that installed apps are updating to. */
export async function releasesInFeeds(portal: Portal): Promise<Set<string>> {
  const offered = await updatesOffered(portal);
  return new Set([...FEEDS.values()].flatMap((feed) => installersIn(feed, offered)).map(({ id }) => id));
}

export const feedHandlers = {
  async 'GET /api/updates/:feed'({ feed }, { portal }) {
    const installers = installersIn(FEEDS.get(feed) ?? notFound('Feed'), await updatesOffered(portal));
    const [first = notFound('Update')] = installers;
    const content = {
      version: first.version,
      releaseDate: iso(first.published_at),
      files: installers.map((row) => ({
        url: `${row.id}/${updateNameOf(row)}`,
        sha512: Buffer.from(row.sha512, 'hex').toString('base64'),
        // The Windows installer is for all users of the computer.
        isAdminRightsRequired: row.os === 'windows' || undefined,
      })),
    };
    // JSON is YAML.
    return { name: feed, type: 'application/yaml', content: Buffer.from(JSON.stringify(content, null, 2)) };
  },

  async 'GET /api/updates/:sdk_id/:file_name'({ sdk_id, file_name }, { portal, request }) {
    const offered = await updatesOffered(portal);
    if (!offered.some((row) => row.id === sdk_id && updateNameOf(row) === file_name)) notFound('Update');
    await spend(portal, ['update-by-address', request.ip]);
    return sendRelease(portal, sdk_id);
  },
} satisfies Partial<Handlers>;
