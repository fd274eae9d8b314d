import { sql } from 'kysely';
import { SetupError } from '../config.ts';
import { FIRST_SCHEMA } from './migrations/001-first-schema.ts';
import { UPDATE_FEED } from './migrations/002-update-feed.ts';
import { exclusively } from './open.ts';
import type { Database } from './schema.ts';

/** Append only: a database records how many of these it has had. */
const MIGRATIONS = [FIRST_SCHEMA, UPDATE_FEED];

/** All or nothing, and safe when several instances start at once. */
export function migrate(database: Database): Promise<void> {
  return exclusively(database, async (db) => {
    await sql`create table if not exists migrations (number integer primary key)`.execute(db);
    const applied = (await db.selectFrom('migrations').selectAll().execute()).length;
    if (applied > MIGRATIONS.length)
      throw new SetupError(
        'The database was written by a newer portal and is left as it is. Update the portal.',
      );
    for (let index = applied; index < MIGRATIONS.length; index++) {
      for (const statement of MIGRATIONS[index].split(';')) await sql.raw(statement).execute(db);
      await db
        .insertInto('migrations')
        .values({ number: index + 1 })
        .execute();
    }
  });
}
