/** Opens a workspace's database in today's format, or refuses it untouched. */
import Sqlite, { type Database } from 'better-sqlite3';
import { existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename } from 'node:path';
import { StarsError } from '../common/errors.ts';
import { APPLICATION_ID, requireOurHeader, whyReadOnly } from './disk.ts';
import { codeOf, damaged, explainReadFailure, isBusy, isFull } from './file-errors.ts';
import { migrate, MIGRATIONS, upgrade, versionOf, type Migration } from './migrations/index.ts';
import { partialIn, removePartial, sweepPartials } from './partial.ts';

const BUSY_WAIT_MS = 2000;

export interface OpenOptions {
  /** Changes stay in memory, and the file is not even brought up to date. */
  readOnly?: boolean;
  migrations?: readonly Migration[];
}

export interface Connection {
  database: Database;
  /** Set where `database` is a temporary copy: why the file itself was left in its older format. */
  copiedBecause?: string;
}

export function connect(path: string, fileMustExist = true): Database {
  const database = new Sqlite(path, { fileMustExist, timeout: BUSY_WAIT_MS });
  database.pragma('trusted_schema = OFF');
  database.pragma('foreign_keys = ON');
  // Removed data must not travel with the file, in the unused parts of its pages.
  database.pragma('secure_delete = ON');
  return database;
}

export function createDatabase(path: string): Database {
  const database = connect(path, false);
  try {
    database.pragma('page_size = 32768');
    database.pragma('auto_vacuum = FULL');
    database.pragma(`application_id = ${APPLICATION_ID}`);
    migrate(database);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

/** SQLite misses a cut within the last page, and reads zeros there. */
function requireWhole(database: Database): void {
  const number = (name: string): number => database.pragma(name, { simple: true }) as number;
  database.transaction(() => {
    if (number('page_count') * number('page_size') > statSync(database.name).size)
      throw damaged(database.name, 'its end is missing');
  })();
}

function upgradedCopy(original: Database, migrations: readonly Migration[]): Database {
  sweepPartials(tmpdir());
  const path = partialIn(tmpdir());
  let copy: Database | undefined;
  try {
    // Other people share the temporary folder.
    writeFileSync(path, '', { flag: 'wx', mode: 0o600 });
    original.prepare('VACUUM INTO ?').run(path);
    upgrade((copy = connect(path)), migrations);
    return copy;
  } catch (error) {
    copy?.close();
    removePartial(path);
    if (!isFull(error) && !/^(E[A-Z]+|SQLITE_IOERR_WRITE)$/.test(codeOf(error))) throw error;
    throw new StarsError(
      'cannot-write',
      `“${basename(original.name)}” is from an earlier Stars, and there is no room for the copy that opening it needs. It was left as it is. Free some space on the disk that holds ${tmpdir()}.`,
    );
  }
}

/** Returns why the file had to stay as it is, if it did. */
function migrateInPlace(database: Database, migrations: readonly Migration[]): string | undefined {
  const readOnly = whyReadOnly(database.name);
  if (readOnly) return readOnly;
  try {
    migrate(database, migrations);
    return undefined;
  } catch (error) {
    if (!isFull(error) && !/^SQLITE_(IOERR_WRITE|CANTOPEN|READONLY)/.test(codeOf(error))) throw error;
    return `“${basename(database.name)}” is from an earlier Stars, and its disk has no room to back it up and update it.`;
  }
}

export function openDatabase(path: string, { readOnly, migrations = MIGRATIONS }: OpenOptions): Connection {
  if (!existsSync(path))
    throw new StarsError('not-found', `${path} does not exist. It may have been moved or renamed.`);
  let database: Database | undefined;
  try {
    requireOurHeader(path);
    database = connect(path);
    const version = versionOf(database);
    if (version > migrations.length) {
      throw new StarsError(
        'bad-file',
        `“${basename(path)}” was saved by a newer Stars. Update Stars to open it. The file was left as it is.`,
      );
    }
    if (version < 1) throw damaged(path, 'its format has no number');
    requireWhole(database);
    if (version === migrations.length) return { database };
    const copiedBecause = readOnly
      ? `“${basename(path)}” was opened for reading.`
      : migrateInPlace(database, migrations);
    if (!copiedBecause) return { database };
    const copy = upgradedCopy(database, migrations);
    database.close();
    return { database: copy, copiedBecause };
  } catch (error) {
    database?.close();
    throw explainReadFailure(error, path);
  }
}

/**
 * Before a file is replaced. SQLite would roll a journal left beside it into the new file; and if the journal
 * were only removed, a kill before the renaming would leave the old file half-written.
 */
export function settleJournal(path: string): void {
  const journal = `${path}-journal`;
  if (!existsSync(journal)) return;
  let database: Database | undefined;
  try {
    database = connect(path);
    database.transaction(() => {}).immediate();
  } catch (error) {
    // A file that cannot be read may be replaced, but not one that is being written.
    if (isBusy(error)) throw error;
  } finally {
    database?.close();
  }
  rmSync(journal, { force: true });
}
