/** The output of htseq-count: usually one file a sample, with no header, and ending in counters of unassigned reads. */
import { areNumbers, isNumber } from '../../study/cells/numbers.ts';
import { nameKey } from '../../study/cells/spellings.ts';
import { badFile } from '../problems.ts';
import { sampleNameOf } from '../sample-files/names.ts';
import { SAMPLE_NAME, VALUE_NAME } from '../tables/column-names.ts';
import { firstFullRecord } from '../tables/frame.ts';
import { plainTable } from '../tables/plain-table.ts';
import { columnsWith, type DataFile, type Format, type Plan } from '../tables/plan.ts';
import type { Sheet } from '../text/sheet.ts';
import { COUNTER, recordsAboveTotal, withoutCounterRecords } from './counters.ts';

const COUNTS = { scale: 'counts', reason: 'its rows of unassigned reads show sequencing counts' } as const;
/** Fewer rows of names and numbers could be anything. */
const FEWEST_GENES = 20;

interface Frame {
  /** The first full record. */
  start: number;
  hasHeader: boolean;
  /** The columns of numbers. */
  numbers: number[];
}

function frameOf(sheet: Sheet): Frame {
  const start = firstFullRecord(sheet);
  const first = sheet.cells(start);
  const rows = sheet.sample(sheet.range(start + 1));
  const numbers = [...(rows[0] ?? first).keys()].filter((column) => {
    const cells = rows.map((row) => row[column] ?? '');
    return column > 0 && cells.some(isNumber) && areNumbers(cells);
  });
  const hasHeader =
    first[0] === '' ||
    first.length < (rows[0]?.length ?? 0) ||
    /^(gene|symbol|id|feature)[_ ]?(id)?$/i.test(first[0]) ||
    !areNumbers(numbers.map((column) => first[column]));
  return { start, hasHeader, numbers };
}

/** A heading such as "count" names no sample. */
function sampleNamedBy(sheet: Sheet): 'file' | 'header' | undefined {
  const { start, hasHeader, numbers } = frameOf(sheet);
  if (numbers.length !== 1) return undefined;
  const key = nameKey(sheet.cells(start).at(-1) ?? '');
  return !hasHeader || VALUE_NAME.test(key) || /^(v2|(raw|read)counts?|reads)$/.test(key) ? 'file' : 'header';
}

async function planOfOneSample(file: DataFile): Promise<Plan> {
  const { sheet } = file;
  const { start, hasHeader, numbers } = frameOf(sheet);
  const records = recordsAboveTotal(file, start + Number(hasHeader));
  const rows = sheet.sample(records);
  const cells = rows[0] ?? [];
  // R's row numbers come before the genes.
  const symbol = numbers[0] > 1 && cells[0] === '1' && !isNumber(cells[1]) ? 1 : 0;
  const roles = cells.map((_, column): Plan['roles'][number] => {
    if (column === symbol || column === numbers[0]) return column === symbol ? 'symbol' : 'values';
    return column > symbol && rows.some((row) => row[column]) ? 'annotation' : 'skip';
  });
  const sample = sampleNameOf(sheet.name);
  return {
    layout: 'symbols-in-rows',
    headerRecord: hasHeader ? start : -1,
    header: roles.map((role, column) =>
      role === 'values' ? sample : role === 'symbol' ? 'Gene' : `Attribute ${column}`,
    ),
    roles,
    records: await withoutCounterRecords(file, records, symbol),
  };
}

async function planOfMerged(file: DataFile): Promise<Plan> {
  const { sheet, choices } = file;
  const { hasHeader, numbers } = frameOf(sheet);
  if (!hasHeader && choices.header === undefined)
    badFile(
      { file: sheet.name },
      `It has ${numbers.length} columns of counts and no header. Add a first row that names the samples.`,
    );
  const plan = await plainTable.plan({ ...file, choices: { ...choices, layout: 'symbols-in-rows' } });
  return {
    ...plan,
    records: await withoutCounterRecords(file, plan.records, columnsWith(plan, 'symbol').at(0) ?? -1),
  };
}

export const htseq: Format = {
  name: 'HTSeq',
  // Someone may have added a row of totals.
  recognises: (sheet) =>
    [1, 2].some((back) =>
      sheet
        .cells(sheet.count - back)
        .slice(0, 2)
        .some((cell) => cell.includes('_') && !cell.startsWith('N_') && COUNTER.test(cell)),
    ),
  sampleNamedBy,
  async plan(file) {
    const plan = await (sampleNamedBy(file.sheet) === 'file' ? planOfOneSample : planOfMerged)(file);
    // Counts that were normalised afterwards keep their counters.
    const [column] = columnsWith(plan, 'values');
    const areWhole = file.sheet
      .sample(plan.records)
      .every((cells) => !/[.,]\d*[1-9]/.test(cells[column] ?? ''));
    return { ...plan, scale: areWhole ? COUNTS : undefined };
  },
};

/** A gene and a number in each row, from whatever program. Only the company of others like it shows it for a sample. */
export const geneList: Format = {
  name: 'two-column',
  recognises: (sheet) =>
    sheet.count >= FEWEST_GENES &&
    sheet.cells(sheet.count - 1).length === 2 &&
    !SAMPLE_NAME.test(nameKey(sheet.cells(0)[0])) &&
    sampleNamedBy(sheet) === 'file',
  sampleNamedBy,
  plan: planOfOneSample,
};
