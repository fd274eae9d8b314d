import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { refuse, StarsError } from '../common/errors.ts';
import {
  decodePack,
  PACK_ENDING,
  type Library,
  type Pack,
  type PackInfo,
} from '../analysis/base/genes/pack.ts';
import { listOf } from '../common/wording.ts';
import { encodePack, type PackDraft } from '../formats/annotations/encode.ts';
import { explainWriteFailure } from '../workspace/file-errors.ts';
import { writeWholeFile } from '../workspace/write-file.ts';
import { userFolder } from './user-folder.ts';

/** This file and its bundle in out/node both lie two folders below the root. */
export const BUNDLED_PACKS = fileURLToPath(new URL('../../annotations', import.meta.url));

function packFilesIn(folder: string): string[] {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return names.filter((name) => name.endsWith(PACK_ENDING)).map((name) => join(folder, name));
}

/** The bundled packs and the user's. An update is a new file beside the old, so earlier results can be repeated. */
export class AnnotationStore {
  readonly folder: string;
  /** By path. A file's name changes with its content, so none goes stale. Null is a damaged file. */
  private readonly opened = new Map<string, Pack | null>();
  /** For this run alone. */
  private readonly held: Pack[] = [];

  constructor(folder = join(userFolder(), 'annotations')) {
    this.folder = folder;
  }

  /** The latest first. The folder is listed afresh, since the command may have added to it. */
  packs(): Pack[] {
    const files = [BUNDLED_PACKS, this.folder].flatMap(packFilesIn);
    const stored = files.map((path) => this.open(path)).filter((pack) => pack !== null);
    return [...this.held, ...stored.sort((one, other) => other.info.date.localeCompare(one.info.date))];
  }

  damagedFiles(): string[] {
    return [BUNDLED_PACKS, this.folder].flatMap(packFilesIn).filter((path) => this.open(path) === null);
  }

  isBundled(key: string): boolean {
    return existsSync(join(BUNDLED_PACKS, `${key}${PACK_ENDING}`));
  }

  fileOf(key: string): string {
    return join(this.isBundled(key) ? BUNDLED_PACKS : this.folder, `${key}${PACK_ENDING}`);
  }

  missing(keys: readonly string[]): string[] {
    return keys.filter((key) => !this.packs().some(({ info }) => info.key === key));
  }

  /** `pinned` are the packs that a result was computed with: they go first, and must be there. */
  library(pinned: readonly string[] = []): Library {
    let packs: Pack[] | undefined;
    return () => {
      const missing = packs ? [] : this.missing(pinned);
      if (missing.length > 0)
        refuse(
          `This result was computed with annotations that this computer does not have (${listOf(missing)}). Copy those files into ${this.folder}, or run the analysis again.`,
        );
      const isPinned = ({ info }: Pack): number => Number(pinned.includes(info.key));
      return (packs ??= this.packs().sort((one, other) => isPinned(other) - isPinned(one)));
    };
  }

  hold(draft: PackDraft): PackInfo {
    const { key, bytes } = encodePack(draft);
    this.held.unshift(decodePack(key, () => bytes, gunzipSync));
    return this.held[0].info;
  }

  async add(draft: PackDraft): Promise<PackInfo> {
    const { key, bytes } = encodePack(draft);
    const path = join(this.folder, `${key}${PACK_ENDING}`);
    try {
      mkdirSync(this.folder, { recursive: true });
    } catch (error) {
      throw explainWriteFailure(error, this.folder);
    }
    await writeWholeFile(path, bytes, true);
    this.opened.delete(path);
    return decodePack(path, () => bytes, gunzipSync).info;
  }

  remove(key: string): void {
    const path = packFilesIn(this.folder).find((file) => this.open(file)?.info.key === key);
    if (path === undefined)
      refuse(
        this.isBundled(key)
          ? `${key} comes with Stars, and cannot be removed.`
          : `There is no annotation pack “${key}”. List them with: stars annotations`,
      );
    try {
      rmSync(path);
    } catch (error) {
      throw explainWriteFailure(error, path);
    }
  }

  private open(path: string): Pack | null {
    if (!this.opened.has(path)) {
      try {
        this.opened.set(
          path,
          decodePack(path, () => readFileSync(path), gunzipSync),
        );
      } catch (error) {
        if (!(error instanceof StarsError)) throw error;
        this.opened.set(path, null);
      }
    }
    return this.opened.get(path) ?? null;
  }
}
