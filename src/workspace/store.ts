import { randomUUID } from 'node:crypto';
import { renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { StarsError } from '../common/errors.ts';
import { settleJournal, type OpenOptions } from './connection.ts';
import { isReadOnly, requireVacant } from './disk.ts';
import { EMPTY_DOCUMENT, payloadIdsOf, without, type WorkspaceDocument } from './document.ts';
import { explainWriteFailure } from './file-errors.ts';
import { WorkspaceFile, type Obstacle } from './file.ts';
import { partialIn, removePartial, sweepPartials } from './partial.ts';

/** Told the share written so far; it throws to cancel. */
export type OnWritten = (fraction: number) => void;

const CACHED_PAYLOADS = 8;
const BLOCKS_PER_TURN = 32;

const failure = (code: string): Error => Object.assign(new Error(code), { code });

/** Many small transactions, so that the engine keeps answering. Until a document names it, a payload is garbage. */
async function writeInTurns(
  file: WorkspaceFile,
  id: string,
  value: unknown,
  onWritten: OnWritten,
): Promise<void> {
  const steps = file.writePayload(id, value);
  for (;;) {
    const step = file.writing(() => {
      let last = steps.next();
      for (let block = 1; block < BLOCKS_PER_TURN && !last.done; block++) last = steps.next();
      return last;
    });
    await nextTurn();
    onWritten(step.done ? 1 : step.value);
    if (step.done) return;
  }
}

/** Where a workspace's document and payloads are kept: in memory until they are in its file, if it has one. */
export class Store {
  /** The document as the file has it. */
  written = EMPTY_DOCUMENT;
  private file?: WorkspaceFile;
  /** The payloads that take room in the file. */
  private stored = new Set<string>();
  private readonly unwritten = new Map<string, unknown>();
  /** Least recently used first. */
  private readonly cache = new Map<string, unknown>();
  private held?: string;

  open(path: string, options: OpenOptions = {}): WorkspaceDocument {
    if (!options.readOnly) sweepPartials(dirname(path));
    const file = WorkspaceFile.open(path, options);
    try {
      this.written = file.readDocument();
      this.stored = new Set(file.payloadIds());
    } catch (error) {
      file.close();
      throw error;
    }
    this.file = file;
    return this.written;
  }

  get path(): string | undefined {
    return this.file?.path;
  }

  /** The payloads that only memory holds, oldest first. */
  get unwrittenIds(): string[] {
    return [...this.unwritten.keys()];
  }

  obstacle(): Obstacle | undefined {
    return this.file?.obstacle();
  }

  get(id: string): unknown {
    if (this.unwritten.has(id)) return this.unwritten.get(id);
    const value = this.cache.get(id) ?? this.file?.readPayload(id);
    this.remember(id, value);
    return value;
  }

  /** Like `get`, and keeps it in memory until another is held: outputs must not push out the data in use. */
  hold(id: string): unknown {
    this.held = id;
    return this.get(id);
  }

  /** The payload is written by the first `save` of a document that names it. */
  add(value: unknown): string {
    const id = randomUUID();
    this.unwritten.set(id, value);
    return id;
  }

  /** For a payload too large to write in one go. */
  async addInTurns(value: unknown, onWritten: OnWritten): Promise<string> {
    const { file } = this;
    if (!file) return this.add(value);
    const id = randomUUID();
    try {
      await writeInTurns(file, id, value, onWritten);
    } catch (error) {
      if (file.hasWritten) this.stored.add(id);
      this.discard([id]);
      throw explainWriteFailure(error, file.path);
    }
    this.stored.add(id);
    this.remember(id, value);
    return id;
  }

  /** Writes the document and its new payloads in one transaction, and drops payloads that no state can reach. */
  save(document: WorkspaceDocument, reachable: readonly WorkspaceDocument[]): void {
    const needed = new Set(reachable.flatMap(payloadIdsOf));
    for (const id of this.unwritten.keys()) if (!needed.has(id)) this.unwritten.delete(id);
    const { file } = this;
    if (!file || document === this.written) return;
    const fresh = payloadIdsOf(document).filter((id) => this.unwritten.has(id));
    try {
      file.writing(() => {
        for (const id of fresh) Array.from(file.writePayload(id, this.unwritten.get(id)));
        file.writeDocument(document, this.written);
      });
    } catch (error) {
      throw explainWriteFailure(error, file.path);
    }
    this.written = document;
    for (const id of fresh) {
      this.stored.add(id);
      this.remember(id, this.unwritten.get(id));
      this.unwritten.delete(id);
    }
    this.discard([...this.stored].filter((id) => !needed.has(id)));
  }

  /**
   * Makes a whole new file, which appears under its name only once it is complete. It resolves to the payloads
   * that could no longer be read: the copy goes without what names them, so that the rest is rescued.
   */
  async copyTo(
    path: string,
    document: WorkspaceDocument,
    replace: boolean,
    onWritten: OnWritten,
  ): Promise<Set<string>> {
    requireVacant(path, replace);
    sweepPartials(dirname(path));
    const partial = partialIn(dirname(path));
    const lost = new Set<string>();
    let file: WorkspaceFile | undefined;
    try {
      const copy = (file = WorkspaceFile.create(partial));
      const ids = [...new Set(payloadIdsOf(document))];
      for (const [index, id] of ids.entries()) {
        if (lost.size > 0 && !payloadIdsOf(without(document, lost)).includes(id)) continue;
        const value = this.rescue(id);
        if (value === undefined) lost.add(id);
        else await writeInTurns(copy, id, value, (fraction) => onWritten((index + fraction) / ids.length));
      }
      if (lost.size > 0 && path === this.path) {
        throw new StarsError(
          'cannot-write',
          `Part of ${path} cannot be read, so it was not replaced. Choose another name.`,
        );
      }
      copy.writing(() => copy.writeDocument(without(document, lost), EMPTY_DOCUMENT));
      copy.close();
      requireVacant(path, replace);
      settleJournal(path);
      renameSync(partial, path);
      return lost;
    } catch (error) {
      file?.close();
      removePartial(partial);
      // better-sqlite3 reports a missing folder as a TypeError with no code, and SQLite gives no reason.
      if (!file && isReadOnly(dirname(path))) throw explainWriteFailure(failure('EACCES'), path);
      throw explainWriteFailure(!file && error instanceof TypeError ? failure('ENOENT') : error, path);
    }
  }

  /** Carries on in a copy that `copyTo` made, keeping what is already in memory. */
  moveTo(path: string): void {
    const previous = this.file;
    this.open(path);
    previous?.close();
    for (const [id, value] of this.unwritten) {
      if (!this.stored.has(id)) continue;
      this.remember(id, value);
      this.unwritten.delete(id);
    }
  }

  /**
   * What only undo could reach leaves the file: removed data must not travel with it. A program that only
   * looked removes nothing, since another that has the file open may still need it.
   */
  close(): void {
    const needed = new Set(payloadIdsOf(this.written));
    if (this.file?.hasWritten) this.discard([...this.stored].filter((id) => !needed.has(id)));
    this.file?.close();
    this.file = undefined;
  }

  /** Leaves the cache alone, where the only good copy of a later payload may be. */
  private rescue(id: string): unknown {
    try {
      return this.unwritten.get(id) ?? this.cache.get(id) ?? this.file?.readPayload(id);
    } catch (error) {
      // A file that is only busy has lost nothing.
      if (error instanceof StarsError && !error.details?.isBusy) return undefined;
      throw error;
    }
  }

  private remember(id: string, value: unknown): void {
    this.cache.delete(id);
    this.cache.set(id, value);
    for (const oldest of this.cache.keys())
      if (this.cache.size > CACHED_PAYLOADS && oldest !== this.held) this.cache.delete(oldest);
  }

  private discard(ids: string[]): void {
    const { file } = this;
    if (!file || ids.length === 0) return;
    try {
      file.deletePayloads(ids);
    } catch {
      // Garbage harms nothing, and the next save that succeeds removes it.
      return;
    }
    for (const id of ids) {
      this.stored.delete(id);
      this.cache.delete(id);
    }
  }
}
