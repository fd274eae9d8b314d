/** Finds a table of measurements and the table of its samples by their ids, whatever they are called. */
import { areNumbers, isNumber } from '../study/cells/numbers.ts';
import { nameKey } from '../study/cells/spellings.ts';
import type { Entry } from './folder.ts';
import { unlessBad } from './problems.ts';
import { matchSamples } from './samples/match.ts';
import { ATTRIBUTE_NAME, isRunningNumber, SYMBOL_NAME } from './tables/column-names.ts';
import { firstFullRecord } from './tables/frame.ts';
import { layoutLean, SURE } from './tables/layout-evidence.ts';
import { firstRepeat } from './text/cells.ts';
import type { Sheet } from './text/sheet.ts';

export interface Pair {
  data: Entry;
  samples: Entry;
}

interface Glance {
  /** As a table of measurements: the lines that could name its samples. */
  names: string[][];
  /** As a table of samples: the columns that could hold the ids. */
  ids: string[][];
  /** The names of the columns that could group samples. */
  groupings: string[];
  keys: string[];
  /** How many values a sample has. */
  width: number;
}

const MOST = { tables: 16, samples: 5000, idColumns: 12, columns: 200 };

function glanceAt(sheet: Sheet): Glance {
  const headerRecord = firstFullRecord(sheet);
  const records = sheet.range(headerRecord + 1);
  const written = sheet.cells(headerRecord);
  const isSmall = records.length <= MOST.samples && written.length <= MOST.columns;
  const lean = layoutLean(sheet, headerRecord);
  const rows = isSmall && lean < SURE ? records.map((record) => sheet.cells(record)) : sheet.sample(records);
  const header = rows[0]?.length > written.length ? ['', ...written] : written;
  const columns = header.slice(0, MOST.columns).map((name, index) => ({
    key: nameKey(name),
    cells: rows.map((row) => row[index] ?? ''),
  }));
  const labels = columns
    .slice(0, MOST.idColumns)
    .filter(({ key, cells }) => !SYMBOL_NAME.test(key) && !isRunningNumber(cells.slice(0, 5)))
    .map(({ cells }) => cells);
  const isLong =
    columns.slice(1).some(({ key }) => SYMBOL_NAME.test(key)) && header.length <= 2 * MOST.idColumns;
  return {
    names: [
      ...(lean > -SURE ? [written, sheet.cells(headerRecord + 1).filter((cell) => !isNumber(cell))] : []),
      ...(lean < SURE || isLong ? labels.map((cells) => [...new Set(cells)]) : []),
    ],
    ids: isSmall && lean < SURE ? labels.filter((cells) => !cells.includes('') && !firstRepeat(cells)) : [],
    groupings: columns
      .filter(({ key, cells }) => ATTRIBUTE_NAME.test(key) || (!areNumbers(cells) && firstRepeat(cells)))
      .map(({ key }) => key),
    keys: columns.map(({ key }) => key),
    width: lean > -SURE || isLong ? Infinity : columns.filter(({ cells }) => areNumbers(cells)).length,
  };
}

function describes(samples: Glance, data: Glance): boolean {
  const isNarrower = samples.width < data.width || data.width === Infinity;
  if (!isNarrower || samples.groupings.every((key) => data.keys.includes(key))) return false;
  return samples.ids.some((ids) =>
    data.names.some((names) => {
      const matched = matchSamples(names, ids).filter(({ id }) => id !== null).length;
      return matched >= 2 && matched > Math.min(ids.length, names.length) / 2;
    }),
  );
}

/** Every pair in which one of `samples` describes the samples of one of `data`. None among too many tables. */
export async function pairsAmong(
  data: readonly Entry[],
  samples: readonly Entry[],
  open: (entry: Entry) => Promise<Sheet>,
): Promise<Pair[]> {
  const entries = new Set([...samples, ...data]);
  if (entries.size < 2 || entries.size > MOST.tables || samples.length === 0) return [];
  const glances = new Map<Entry, Glance>();
  for (const entry of entries) await unlessBad(async () => glances.set(entry, glanceAt(await open(entry))));
  return data.flatMap((one) =>
    samples.flatMap((other) => {
      const [values, about] = [glances.get(one), glances.get(other)];
      return one !== other && values && about && describes(about, values)
        ? { data: one, samples: other }
        : [];
    }),
  );
}
