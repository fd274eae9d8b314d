import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { StarsError } from '../common/errors.ts';
import { TABLE_ENDING, WORKBOOK_ENDING } from '../common/file-endings.ts';
import { explainAccess } from './problems.ts';
import { sampleFilesBelow } from './sample-files/subfolders.ts';
import { worksheetsOf } from './text/contained.ts';

/** A file, or one sheet of a workbook that has several. */
export interface Entry {
  /** "Data.csv", or "Study.xlsx#Data". */
  name: string;
  file: string;
  path: string;
  worksheet?: string;
}

export interface Folder {
  path: string;
  /** Where the source was one file: its name. */
  picked?: string;
  tables: Entry[];
  otherFiles: string[];
}

const NO_ENDING = /^(meta)?data[^.]*(\.gz)?$/i;
/** What macOS, Office and LibreOffice leave beside a file. */
const LITTER = /^(\.|~\$)|^(thumbs\.db|desktop\.ini)$/i;

async function worksheetsAt(file: string, path: string, size: number): Promise<string[]> {
  try {
    return WORKBOOK_ENDING.test(file) ? await worksheetsOf({ name: file, path, size }) : [];
  } catch (error) {
    // A damaged workbook is refused if it comes to be read, and otherwise does no harm.
    if (error instanceof StarsError) return [];
    throw error;
  }
}

export async function listFolder(source: string): Promise<Folder> {
  try {
    const picked = statSync(source).isDirectory() ? undefined : basename(source);
    const folder: Folder = { path: picked ? dirname(source) : source, picked, tables: [], otherFiles: [] };
    const names = readdirSync(folder.path).sort(new Intl.Collator('en', { numeric: true }).compare);
    for (const file of names.filter((name) => name === picked || !LITTER.test(name))) {
      const path = join(folder.path, file);
      const isTable = file === picked || [TABLE_ENDING, NO_ENDING].some((name) => name.test(file.trim()));
      // A link to nowhere is listed, so that reading it says what is wrong.
      const stats = isTable ? statSync(path, { throwIfNoEntry: false }) : undefined;
      if (!isTable || stats?.isFile() === false) {
        folder.otherFiles.push(file);
        continue;
      }
      const worksheets = await worksheetsAt(file, path, stats?.size ?? 0);
      if (worksheets.length > 1)
        folder.tables.push(
          ...worksheets.map((worksheet) => ({ name: `${file}#${worksheet}`, file, path, worksheet })),
        );
      else folder.tables.push({ name: file, file, path });
    }
    for (const file of picked ? [] : sampleFilesBelow(source))
      folder.tables.push({ name: file, file, path: join(source, file) });
    return folder;
  } catch (error) {
    return explainAccess(source, error);
  }
}
