/** Programs write several quantities side by side, of which one is read. */
import type { Role } from '../choices.ts';
import type { DataFile, Plan } from '../tables/plan.ts';
import type { Header, ProgramTable } from './columns.ts';

/** A kind of column that each sample has, such as "LFQ intensity WT_1". */
export interface Quantity {
  name: string;
  /** Its first group is the sample. */
  pattern: RegExp;
}

/** `form` is a regular expression in which a space stands for whatever R or a script has made of it. */
export function quantity(name: string, form: string): Quantity {
  return { name, pattern: new RegExp(`^${form.replaceAll(' ', '[ ._:]')}$`, 'i') };
}

export function hasQuantity({ names }: Header, quantities: readonly Quantity[]): boolean {
  return quantities.some(({ pattern }) => names.some((name) => pattern.test(name)));
}

/** The columns to which the user gave a role. */
export function chosenAs(role: Role, { choices }: DataFile, header: readonly string[]): number[] {
  return Object.entries(choices.roles ?? {})
    .filter(([, chosen]) => chosen === role)
    .map(([key]) => (header.includes(key) ? header.indexOf(key) : Number(/^#(\d+)$/.exec(key)?.[1]) - 1))
    .filter((column) => column >= 0 && column < header.length);
}

export function noteTaken({ sheet, reading }: DataFile, takenFrom: string): void {
  reading.note('matched', sheet.name, `The values are ${takenFrom}.`, { effect: { takenFrom } });
}

/** The column that the user chose, else the first of these that the table has; −1 for none. */
export function takeColumn(table: ProgramTable, ...preferred: string[]): number {
  const { header } = table;
  const column = chosenAs('values', table, header.names).at(0) ?? header.column(...preferred);
  if (column >= 0) noteTaken(table, `the “${header.names[column]}” column`);
  return column;
}

/** The first quantity that the table has. Giving one column the role of values chooses its whole kind. */
export function takeColumns(
  table: ProgramTable,
  quantities: readonly Quantity[],
): { name: string; columns: number[]; sampleName(written: string): string } {
  const { names } = table.header;
  const among = (some: readonly string[]): Quantity | undefined =>
    quantities.find(({ pattern }) => some.some((name) => pattern.test(name)));
  const chosen = chosenAs('values', table, names).map((column) => names[column]);
  const { name, pattern } = among(chosen) ?? among(names) ?? quantities[0];
  noteTaken(table, `the “${name}” columns`);
  return {
    name,
    columns: [...names.keys()].filter((column) => pattern.test(names[column])),
    sampleName: (written) => pattern.exec(written)?.[1] ?? written,
  };
}

export function intensitiesOf(program: string): Pick<Plan, 'zerosAreMissing' | 'scale'> {
  return {
    zerosAreMissing: true,
    scale: { scale: 'linear', reason: `${program} writes intensities that are not logged` },
  };
}
