import { audit } from '../audit.ts';
import { notFound, type Handlers } from '../http/handler.ts';
import { transact } from '../portal.ts';
import { releasesInFeeds } from '../releases/feed.ts';
import { examineRelease, publishRelease } from '../releases/publish.ts';
import { toRelease } from '../releases/records.ts';

export const releaseHandlers = {
  async 'GET /api/admin/releases'(_input, { portal }) {
    const releases = await portal.db
      .selectFrom('releases')
      .selectAll()
      .orderBy('published_at', 'desc')
      .execute();
    const inFeeds = await releasesInFeeds(portal);
    return { data: releases.map((row) => ({ ...toRelease(row), is_in_feed: inFeeds.has(row.id) })) };
  },

  async 'POST /api/admin/releases'({ sdk_os, ...given }, { portal, user: admin }) {
    const release = await examineRelease(portal, { ...given, os: sdk_os });
    const row = await transact(portal, (portal) => publishRelease(portal, admin.email, release));
    return { message: 'The release is published.', data: toRelease(row) };
  },

  'POST /api/admin/releases/:sdk_id/withdraw'({ sdk_id }, { portal, user: admin }) {
    return transact(portal, async (portal) => {
      const release = await portal.db
        .updateTable('releases')
        .set({ withdrawn_at: portal.now() })
        .where('id', '=', sdk_id)
        .returningAll()
        .executeTakeFirst();
      if (!release) notFound('Release');
      await audit(portal, admin.email, 'release.withdrawn', sdk_id, `${release.version} for ${release.os}`);
      return { message: 'The release is withdrawn.' };
    });
  },
} satisfies Partial<Handlers>;
