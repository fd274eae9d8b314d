import { SUBJECT, type Attribute } from '../../study/dataset.ts';
import { formatCount, plural, quoted } from '../../common/wording.ts';
import type { Entry } from '../folder.ts';
import { badFile } from '../problems.ts';
import type { Reading } from '../reading.ts';
import { typedAttribute, type RawAttribute } from '../samples/attributes.ts';
import { columnFor, readMetadata } from '../samples/metadata.ts';
import { readEntry } from '../source-files.ts';

export interface CellNames {
  ids: string[];
  barcodes: string[];
  samples: string[];
}

function withoutWell(barcode: string): string {
  return barcode.replace(/-1$/, '');
}

/** The names that a table could know the cells by. A barcode alone is ambiguous where samples share one. */
function keysOf({ ids, barcodes, samples }: CellNames): string[][] {
  const keys = [ids, ...(new Set(barcodes).size === barcodes.length ? [barcodes] : [])];
  return [...keys, ...keys.map((names) => names.map(withoutWell)), samples];
}

/** A table with a row per cell, or per sample. */
export async function readCellTable(
  entry: Entry,
  names: CellNames,
  reading: Reading,
): Promise<RawAttribute[]> {
  const file = entry.name;
  const { columns } = await readEntry(entry, 'metadata', reading, async (sheet) => {
    const keys = keysOf(names);
    const matches = readMetadata(sheet, reading).flatMap((table) => {
      const rowOf = new Map(table.ids.map((id, row) => [id, row]));
      return keys.map((key) => ({ table, rowOf, key, found: key.filter((id) => rowOf.has(id)).length }));
    });
    const { table, rowOf, key, found } = matches.reduce((best, next) =>
      next.found > best.found ? next : best,
    );
    if (found === 0)
      badFile(
        { file },
        `None of its rows names a cell or a sample. Cells are named like ${quoted(names.ids[0])}, and its rows like ${quoted(table.ids[0])}. Make them match, or move the file out of the folder.`,
      );
    if (found < key.length)
      reading.note(
        'warning',
        file,
        `It has no row for ${formatCount(key.length - found)} of the ${plural(key.length, 'cell')}, whose metadata stays blank.`,
      );
    return {
      columns: table.columns.map((column) => ({
        ...column,
        values: key.map((id) => column.values[rowOf.get(id) ?? -1] ?? ''),
      })),
      layout: `${sheet.description}; ${plural(table.ids.length, key === names.samples ? 'sample' : 'cell')} with ${plural(table.columns.length, 'attribute')}`,
    };
  });
  return columns;
}

/** Of columns that share a name, the last stands, so that a table beside the data can correct it. */
export function cellAttributes(columns: readonly RawAttribute[], reading: Reading): Attribute[] {
  const distinct = [...new Map(columns.map((column) => [column.name, column])).values()];
  for (const { file, name } of columns.filter((column) => !distinct.includes(column)))
    reading.note('skipped', file, `Its column ${quoted(name)} gave way to a later one of that name.`);
  const subject = columnFor(distinct, SUBJECT, reading.choices.subjectColumn);
  return [
    ...(subject ? [{ name: SUBJECT, type: 'category' as const, values: subject.values }] : []),
    ...distinct
      .filter((column) => column !== subject && column.name !== SUBJECT)
      .map((column) => typedAttribute(column, reading)),
  ];
}
