import type { Database } from 'better-sqlite3';
import { randomInt } from 'node:crypto';
import { basename } from 'node:path';
import { crc32 } from 'node:zlib';
import type { z } from 'zod';
import { StarsError } from '../common/errors.ts';
import { connect, createDatabase, openDatabase, type Connection, type OpenOptions } from './connection.ts';
import { identityOf, whyReadOnly } from './disk.ts';
import type { WorkspaceDocument } from './document.ts';
import { codeOf, damaged, explainReadFailure, isBusy } from './file-errors.ts';
import { removePartial } from './partial.ts';
import { decodePayload, encodePayload } from './payload.ts';
import { describeIssues, profileSchema, projectSchema, resultSchema } from './schemas.ts';

const BLOCK_BYTES = 1 << 20;
const LISTS = ['projects', 'profiles', 'results'] as const;

interface Block {
  buffer: number;
  byte_offset: number;
  crc32: number;
  bytes: Uint8Array;
}

/** Why a file can take no changes. */
export interface Obstacle {
  /** Unless it is only read-only, the file no longer holds the work as it was last saved from here. */
  kind: 'read-only' | 'gone' | 'changed' | 'damaged';
  message: string;
}

/** The SQL behind one .starsdata file. It keeps SQLite's rollback journal, which is safe on network shares. */
export class WorkspaceFile {
  readonly path: string;
  hasWritten = false;
  private database: Database;
  private readonly copiedBecause?: string;
  private readonly identity?: bigint;
  private wasReadOnly: boolean;
  private revision = 0;

  private constructor(path: string, { database, copiedBecause }: Connection) {
    this.path = path;
    this.database = database;
    this.copiedBecause = copiedBecause;
    this.identity = identityOf(path);
    this.wasReadOnly = whyReadOnly(path) !== undefined;
  }

  static create(path: string): WorkspaceFile {
    const file = new WorkspaceFile(path, { database: createDatabase(path) });
    // Two workspaces must not pass for each other when one is copied over the other.
    file.revision = randomInt(2 ** 40);
    try {
      file.database.prepare('UPDATE workspace SET revision = ?').run(file.revision);
    } catch (error) {
      file.close();
      throw error;
    }
    return file;
  }

  static open(path: string, options: OpenOptions = {}): WorkspaceFile {
    return new WorkspaceFile(path, openDatabase(path, options));
  }

  /** Looks at the disk as it is now, and writes nothing. */
  obstacle(): Obstacle | undefined {
    const name = `“${basename(this.path)}”`;
    const identity = identityOf(this.path);
    if (identity === undefined) {
      const message = `${name} was moved, renamed or deleted, or its disk was disconnected. Put it back, or save your work under another name.`;
      return { kind: 'gone', message };
    }
    try {
      if (identity !== this.identity || (!this.copiedBecause && this.storedRevision() !== this.revision))
        return { kind: 'changed', message: this.changedElsewhere().message };
    } catch (error) {
      // A busy file may be free by the time that it is written to.
      if (isBusy(error)) return undefined;
      const message = `${name} can no longer be read: it was damaged or cut off, or its disk does not answer. Save your work under another name.`;
      return { kind: 'damaged', message };
    }
    const why = this.copiedBecause ?? whyReadOnly(this.path);
    if (!why) return undefined;
    return { kind: 'read-only', message: `${why} To keep changes, save a copy in another place.` };
  }

  readDocument(): WorkspaceDocument {
    const list = <Item>(table: (typeof LISTS)[number], schema: z.ZodType<Item>): Item[] =>
      this.database
        .prepare<[], string>(`SELECT body FROM ${table} ORDER BY position`)
        .pluck()
        .all()
        .map((body) => {
          const parsed = schema.safeParse(JSON.parse(body));
          if (!parsed.success) throw damaged(this.path, `${table}, ${describeIssues(parsed.error)}`);
          return parsed.data;
        });
    return this.reading(() => {
      const state = this.database
        .prepare<[], { revision: number; active_project: string | null }>('SELECT * FROM workspace')
        .get();
      if (!state) throw damaged(this.path, 'its list of projects is missing');
      this.revision = state.revision;
      return {
        activeProjectId: state.active_project,
        projects: list('projects', projectSchema),
        profiles: list('profiles', profileSchema),
        results: list('results', resultSchema),
      };
    });
  }

  /** The arrays come back on shared memory, ready for the worker threads. */
  readPayload(id: string): unknown {
    return this.reading(() => {
      const row = this.database
        .prepare<[string], { buffer_sizes: string; header: string }>('SELECT * FROM payloads WHERE id = ?')
        .get(id);
      if (!row)
        throw this.storedRevision() === this.revision
          ? damaged(this.path, 'some of its data is missing')
          : this.changedElsewhere();
      const sizes = JSON.parse(row.buffer_sizes) as number[];
      const buffers = sizes.map((size) => new Uint8Array(new SharedArrayBuffer(size)));
      let missing = sizes.reduce((sum, size) => sum + size, 0);
      for (const block of this.database
        .prepare<[string], Block>('SELECT * FROM blocks WHERE payload = ?')
        .iterate(id)) {
        if (crc32(block.bytes) !== block.crc32)
          throw damaged(this.path, 'some of its numbers fail their checksum');
        buffers[block.buffer].set(block.bytes, block.byte_offset);
        missing -= block.bytes.length;
      }
      if (missing !== 0) throw damaged(this.path, 'some of its numbers are missing');
      return decodePayload({ header: row.header, buffers });
    });
  }

  /** Writes a block at each step and yields the share done, so that a caller can pause, report and cancel. */
  *writePayload(id: string, value: unknown): Generator<number> {
    const { header, buffers } = encodePayload(value);
    const sizes = buffers.map((buffer) => buffer.length);
    const total = sizes.reduce((sum, size) => sum + size, 0);
    this.database.prepare('INSERT INTO payloads VALUES (?, ?, ?)').run(id, JSON.stringify(sizes), header);
    const insert = this.database.prepare('INSERT INTO blocks VALUES (?, ?, ?, ?, ?)');
    let written = 0;
    for (const [index, buffer] of buffers.entries()) {
      for (let offset = 0; offset < buffer.length; offset += BLOCK_BYTES) {
        const bytes = buffer.subarray(offset, offset + BLOCK_BYTES);
        insert.run(id, index, offset, crc32(bytes), bytes);
        written += bytes.length;
        yield written / total;
      }
    }
  }

  writeDocument(document: WorkspaceDocument, previous: WorkspaceDocument): void {
    for (const table of LISTS.filter((list) => document[list] !== previous[list])) {
      this.database.exec(`DELETE FROM ${table}`);
      const insert = this.database.prepare(`INSERT INTO ${table} VALUES (?, ?, ?)`);
      document[table].forEach((item, position) => insert.run(item.id, position, JSON.stringify(item)));
    }
    this.database.prepare('UPDATE workspace SET active_project = ?').run(document.activeProjectId);
  }

  payloadIds(): string[] {
    return this.reading(() => this.database.prepare<[], string>('SELECT id FROM payloads').pluck().all());
  }

  deletePayloads(ids: readonly string[]): void {
    const remove = (): void =>
      this.writing(() => {
        for (const id of ids) this.database.prepare('DELETE FROM payloads WHERE id = ?').run(id);
      });
    try {
      remove();
    } catch (error) {
      if (!/^SQLITE_(FULL|IOERR_WRITE)/.test(codeOf(error))) throw error;
      // Overwriting needs as much room again, in the journal. A full disk gets its space back without it:
      // the pages that fall empty are cut off the file all the same.
      this.database.pragma('secure_delete = FAST');
      try {
        remove();
      } finally {
        this.database.pragma('secure_delete = ON');
      }
    }
  }

  /** One transaction. It is refused if another program has saved since, whose work it would overwrite. */
  writing<Value>(work: () => Value): Value {
    const obstacle = this.obstacle();
    if (obstacle) throw new StarsError('cannot-write', obstacle.message);
    if (this.wasReadOnly) this.reconnect();
    const value = this.database
      .transaction(() => {
        const { changes } = this.database
          .prepare('UPDATE workspace SET revision = revision + 1 WHERE revision = ?')
          .run(this.revision);
        if (changes === 0) throw this.changedElsewhere();
        return work();
      })
      .immediate();
    this.revision++;
    this.hasWritten = true;
    return value;
  }

  close(): void {
    this.database.close();
    if (this.copiedBecause) removePartial(this.database.name);
  }

  /** SQLite decides when it opens a file whether it will ever write to it. */
  private reconnect(): void {
    const database = connect(this.path);
    this.database.close();
    this.database = database;
    this.wasReadOnly = false;
  }

  private storedRevision(): unknown {
    // Only another SQLite would tell this one that its cached pages are out of date; a file manager does not.
    this.database.pragma('shrink_memory');
    return this.database.prepare('SELECT revision FROM workspace').pluck().get();
  }

  private changedElsewhere(): StarsError {
    return new StarsError(
      'cannot-write',
      `“${basename(this.path)}” was changed by another copy of Stars, or replaced, since you opened it. Save your version under another name, or open the file again to see the other one.`,
    );
  }

  private reading<Value>(work: () => Value): Value {
    try {
      return this.database.transaction(work)();
    } catch (error) {
      throw explainReadFailure(error, this.path);
    }
  }
}
