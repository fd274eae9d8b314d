/** Finds the grids of a microplate in a sheet: numbered columns above lettered rows. */
import type { Sheet } from '../text/sheet.ts';

export interface Grid {
  /** Its corner cell, the line above it or the label beside its rows; '' where it has none. */
  title: string;
  rows: number;
  columns: number;
  /** By well, such as "B7". */
  cells: Map<string, string>;
}

interface Run {
  /** The position of its first cell in the row. */
  start: number;
  numbers: number[];
}

const MOST = { rows: 16, columns: 24 };
const LEAST = { rows: 2, columns: 3 };
const LONGEST_TITLE = 60;

const letterOf = (row: number): string => String.fromCharCode(65 + row);
const rowOf = (cell = ''): number => (/^[a-p]$/i.test(cell) ? cell.toUpperCase().charCodeAt(0) - 65 : NaN);

/** "b07" is "B7"; undefined for what is no well. */
function wellOf(text: string): string | undefined {
  const [, letter, number] = /^([a-p])0?([1-9]|1\d|2[0-4])$/i.exec(text) ?? [];
  return letter ? letter.toUpperCase() + number : undefined;
}

export function byPlace(a: string, b: string): number {
  return rowOf(a[0]) - rowOf(b[0]) || Number(a.slice(1)) - Number(b.slice(1));
}

/** Grids may stand side by side. R puts an X before a heading that is a number. */
function runsIn(cells: readonly string[]): Run[] {
  const runs: Run[] = [];
  for (const [position, cell] of cells.entries()) {
    const number = Number(/^X?(\d\d?)(?:[.,]0+)?$/.exec(cell)?.[1]);
    const last = runs.at(-1);
    if (last && last.start + last.numbers.length === position && last.numbers.at(-1) === number - 1)
      last.numbers.push(number);
    else if (number > 0) runs.push({ start: position, numbers: [number] });
  }
  return runs.filter(
    ({ numbers }) => numbers.length >= LEAST.columns && numbers[numbers.length - 1] <= MOST.columns,
  );
}

interface Line {
  record: number;
  row: number;
  /** Among the readings that a plate reader stacks within each lettered row. */
  layer: number;
}

function linesBelow(sheet: Sheet, header: number, { start, numbers }: Run): Line[] {
  const firstLine = sheet.records.rows[header] + 1;
  // SoftMax Pro writes the temperature where the letters would be, and leaves a row's line empty.
  if (/^temp/i.test(sheet.cells(header)[start - 1]) && numbers.length % 12 === 0) {
    const height = (numbers.length * 2) / 3;
    return sheet
      .range(header + 1, header + 1 + height)
      .map((record) => ({ record, row: sheet.records.rows[record] - firstLine, layer: 0 }))
      .filter(({ row }) => row < height);
  }
  const lines: Line[] = [];
  for (let record = header + 1; record < sheet.count; record++) {
    const cells = sheet.cells(record);
    const [row, last] = [rowOf(cells[start - 1]), lines.at(-1)];
    const isLayer =
      !cells[start - 1] &&
      Boolean(cells[start + numbers.length] && sheet.cells(record - 1)[start + numbers.length]) &&
      sheet.records.rows[record] === sheet.records.rows[record - 1] + 1;
    if (row === (last ? last.row + 1 : row)) lines.push({ record, row, layer: 0 });
    else if (last && isLayer) lines.push({ record, row: last.row, layer: last.layer + 1 });
    else break;
  }
  return lines;
}

function titleOf(sheet: Sheet, header: number, { start, numbers }: Run, firstFree: number): string {
  const corner = sheet.cells(header)[start - 1];
  if (/[\p{L}\d]/u.test(corner) && !/^(rows?|wells?|x|temp\w*\W*°?c?\W*)(\W+col\w*)?$/i.test(corner))
    return corner;
  const isNear = header > firstFree && sheet.records.rows[header] - sheet.records.rows[header - 1] <= 2;
  const above = sheet
    .cells(isNear ? header - 1 : -1)
    .slice(Math.max(0, start - 2), start + numbers.length)
    .filter(Boolean);
  return above.length === 1 && above[0].length <= LONGEST_TITLE ? above[0].replace(/:$/, '') : '';
}

export function gridsIn(sheet: Sheet): Grid[] {
  const grids: Grid[] = [];
  let firstFree = 0;
  for (let header = 0; header < sheet.count; header++) {
    let end = header;
    for (const run of runsIn(sheet.cells(header)).filter(({ start }) => start > 0)) {
      const lines = linesBelow(sheet, header, run);
      const layers = [...Map.groupBy(lines, ({ layer }) => layer).values()];
      if (layers.length === 0 || layers[0].length < LEAST.rows) continue;
      end = Math.max(end, lines[lines.length - 1].record);
      for (const layer of layers) {
        const beside = layer.map(({ record }) => sheet.cells(record)[run.start + run.numbers.length]);
        const wells = layer.flatMap(({ record, row }) =>
          run.numbers.map((number, at): [string, string] => [
            `${letterOf(row)}${number}`,
            sheet.cells(record)[run.start + at] ?? '',
          ]),
        );
        grids.push({
          title: (new Set(beside).size === 1 && beside[0]) || titleOf(sheet, header, run, firstFree),
          rows: layer.length,
          columns: run.numbers.length,
          cells: new Map(wells),
        });
      }
    }
    if (end > header) [header, firstFree] = [end, end + 1];
  }
  return grids;
}

/** A layout that is a table with a row for each well: each of its other columns, as a grid. */
export function listedLayout(sheet: Sheet): Grid[] {
  const header = sheet.cells(0);
  const column = header.findIndex((name) => /^well[ _.]?(id|position)?s?$/i.test(name));
  if (column < 0) return [];
  const rows = sheet.range(1).map((record) => sheet.cells(record));
  const wells = rows.map((cells) => wellOf(cells[column] ?? '') ?? '');
  if (wells.includes('') || new Set(wells).size < wells.length) return [];
  return header.flatMap((title, at) =>
    at === column || /^(row|col|column|)$/i.test(title)
      ? []
      : { title, ...MOST, cells: new Map(wells.map((well, row) => [well, rows[row][at] ?? ''])) },
  );
}
