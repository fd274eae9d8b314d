/** Formats that are known by their column names, however R or a spreadsheet has spelt them and whatever is above them. */
import { nameKey } from '../../study/cells/spellings.ts';
import type { Role } from '../choices.ts';
import { bodyOf, firstFullRecord, headerOver, noteTitles } from '../tables/frame.ts';
import { withoutRecords, type DataFile, type Format, type Plan } from '../tables/plan.ts';
import type { Sheet } from '../text/sheet.ts';

export class Header {
  readonly names: string[];
  readonly keys: string[];

  constructor(names: string[]) {
    this.names = names;
    this.keys = names.map(nameKey);
  }

  /** The column of the first of these names that it has; −1 for none. */
  column(...names: string[]): number {
    return names.map((name) => this.keys.indexOf(nameKey(name))).find((column) => column >= 0) ?? -1;
  }

  hasAll(...names: string[]): boolean {
    return names.every((name) => this.column(name) >= 0);
  }

  hasAny(...names: string[]): boolean {
    return this.column(...names) >= 0;
  }

  /** A role for each column. Columns are given by name or number, and a later role overrides an earlier. */
  roles(wanted: Partial<Record<Role, readonly (string | number)[]>>, otherwise: Role = 'skip'): Role[] {
    const roles = this.names.map((name): Role => (name === '' ? 'skip' : otherwise));
    for (const [role, columns] of Object.entries(wanted))
      for (const given of columns) {
        const column = typeof given === 'string' ? this.column(given) : given;
        if (column >= 0) roles[column] = role as Role;
      }
    return roles;
  }
}

export interface ProgramTable extends DataFile {
  header: Header;
  headerRecord: number;
  /** Those that `leaveOut` has not taken. */
  records: number[];
}

interface ColumnFormat extends Omit<Format, 'recognises' | 'plan'> {
  recognises(header: Header): boolean;
  plan(table: ProgramTable): Promise<PlanOfColumns> | PlanOfColumns;
}

type PlanOfColumns = Omit<Plan, 'headerRecord' | 'header' | 'records'> & Partial<Pick<Plan, 'header'>>;

const candidates = new WeakMap<Sheet, Header[]>();

/** Every record down to the first that is as full as the table. All formats share them. */
function headersOf(sheet: Sheet): Header[] {
  const headers =
    candidates.get(sheet) ??
    sheet.range(0, firstFullRecord(sheet) + 1).map((record) => new Header(sheet.cells(record)));
  candidates.set(sheet, headers);
  return headers;
}

export function byColumns(format: ColumnFormat): Format {
  const headerRecordOf = (sheet: Sheet): number =>
    headersOf(sheet).findIndex((header) => format.recognises(header));
  return {
    ...format,
    recognises: (sheet) => headerRecordOf(sheet) >= 0,
    async plan(file) {
      const { sheet, reading } = file;
      const headerRecord = headerRecordOf(sheet);
      const records = bodyOf(sheet, headerRecord, reading);
      const header = headerOver(sheet, headerRecord, records, reading);
      noteTitles(sheet, headerRecord, reading);
      const table = { ...file, header: new Header(header), headerRecord, records };
      const plan = await format.plan(table);
      return { headerRecord, header, records: table.records, ...plan };
    },
  };
}

/** Takes out the rows whose cell passes a test, if the table has the column. */
export async function leaveOut(
  table: ProgramTable,
  column: string | number,
  isUnwanted: (cell: string) => boolean,
  why: string,
): Promise<void> {
  const index = typeof column === 'string' ? table.header.column(column) : column;
  table.records = await withoutRecords(table, table.records, index, isUnwanted, why);
}

/** Of the first rows, and of others spread over the table. */
export function someCells({ sheet, records }: ProgramTable, column: number): string[] {
  return column < 0 ? [] : sheet.sample(records).map((cells) => cells[column] ?? '');
}

const HIGHEST_Q = 0.01;

export async function leaveOutUnsure(table: ProgramTable, qValues: readonly string[]): Promise<void> {
  for (const name of qValues)
    await leaveOut(
      table,
      name,
      (q) => Number(q.replace(',', '.')) > HIGHEST_Q,
      `with ${name} above ${HIGHEST_Q}`,
    );
}
