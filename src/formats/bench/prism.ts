/** Picks one table among a folder's Prism files, and reads it. */
import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { plural, quoted, quotedList } from '../../common/wording.ts';
import type { Samples } from '../../study/dataset.ts';
import type { Folder } from '../folder.ts';
import { formatBytes, LIMITS, tooLarge } from '../limits.ts';
import { askOfFile, explainAccess, importChoice } from '../problems.ts';
import type { Reading } from '../reading.ts';
import { readRange } from '../text/bytes.ts';
import { prismTables } from './prism-file.ts';
import { readPrismTable } from './prism-tables.ts';

const PRISM = /\.pzfx$/i;
const MOST_OFFERED = 12;

function contentOf(name: string, path: string): Buffer {
  try {
    const { size } = statSync(path);
    if (size > LIMITS.workbookPartBytes)
      tooLarge(name, `has ${formatBytes(size)}`, 'Export its table as CSV.');
    return readRange({ name, path, size }, 0, size);
  } catch (error) {
    return explainAccess(name, error);
  }
}

/** Those that were picked or chosen, or all in a folder that has no other table. */
function prismFiles({ picked, tables, otherFiles }: Folder, chosen: string | undefined): string[] {
  const all = [...tables.map(({ file }) => file), ...otherFiles].filter((file) => PRISM.test(file));
  if (chosen) return all.filter((file) => chosen === file || chosen.startsWith(`${file}#`));
  if (picked) return all.filter((file) => file === picked);
  return tables.every(({ file }) => PRISM.test(file)) ? all : [];
}

/** Undefined where the data are in no Prism file. */
export function readPrism(folder: Folder, reading: Reading): Samples | undefined {
  const chosen = reading.choices.dataFiles?.[0];
  const all = prismFiles(folder, chosen).flatMap((file) => {
    const content = contentOf(file, join(folder.path, file));
    const tables = prismTables(file, content.toString());
    return tables.map((table) => ({
      name: tables.length > 1 ? `${file}#${table.title}` : file,
      file,
      content,
      table,
    }));
  });
  if (all.length === 0) return undefined;
  reading.survey.available = all.map(({ name }) => name);
  const labelOf = ({ name, file, table }: (typeof all)[number]): string =>
    all.every((other) => other.file === file) ? table.title : name;
  const { name, content, table } =
    all.find((one) => all.length === 1 || one.name === chosen) ??
    askOfFile(
      { file: folder.picked ?? folder.path },
      `Which table is to be opened? There are ${quotedList(all.map(labelOf), MOST_OFFERED)}.`,
      {
        code: 'data-file',
        choices: all
          .slice(0, MOST_OFFERED)
          .map((one) => importChoice(labelOf(one), { dataFiles: [one.name] })),
      },
    );
  reading.survey.dataFiles = [name];
  const samples = readPrismTable(name, table, reading);
  reading.files.push({
    name,
    role: 'data',
    bytes: content.length,
    checksum: `sha256:${createHash('sha256').update(content).digest('hex')}`,
    layout: `Prism table ${quoted(table.title)}; ${plural(samples.ids.length, 'row')}`,
  });
  return samples;
}
