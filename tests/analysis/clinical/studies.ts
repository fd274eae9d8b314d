import type { Study } from '../../../src/study/dataset.ts';
import { readRecorded } from '../../support/recorded.ts';
import { studyOf } from '../../support/study.ts';

export type Columns = Record<string, (string | number | null)[]>;

/** Null is missing. The named columns become symbols in place of metadata. */
export function sheetOf(columns: Columns, symbols: string[] = []): Study {
  const entries = Object.entries(columns);
  const rows = symbols.map((name) => [name, columns[name].map((value) => Number(value ?? NaN))] as const);
  return studyOf(
    rows.length > 0 ? Object.fromEntries(rows) : { Row: entries[0][1].map((_, index) => index) },
    Object.fromEntries(
      entries
        .filter(([name]) => !symbols.includes(name))
        .map(([name, values]) => [name, values.map((value) => value ?? '')]),
    ),
    'linear',
  );
}

const DATA = readRecorded<Record<string, Columns>>('clinical/data.json');

/** One of R's example data sets; see tests/reference/clinical/record.R. */
export const example = (name: string, symbols?: string[]) => (): Study => sheetOf(DATA[name], symbols);

export const FOLLOW_UP = { time: 'time', event: 'status' };
/** Its status is coded 1 and 2. */
export const LUNG_FOLLOW_UP = { ...FOLLOW_UP, eventValue: '2' };

/** A curve that rests at one half, one that never reaches it, a time of 0, and symbols that cannot be tested. */
export const awkwardFollowUp = (): Study =>
  sheetOf(
    {
      time: [0, 2, 4, 6, 1, 2, 2, 9, 9, null],
      status: [1, 1, 1, 1, 0, 1, 0, 0, 0, 1],
      arm: [...'AAAABBBBBC'],
      fine: [3, 1, 4, 1, 5, 9, 2, 6, 5, 3],
      gaps: [2, 7, null, 8, 2, 1, null, 1, 8, 2],
      flat: [1, 1, 1, 1, 1, 1, 1, 1, 1, 1],
      separating: [1, 1, 1, 1, 0, 1, 0, 0, 0, 1],
      absent: Array.from({ length: 10 }, () => null),
    },
    ['fine', 'gaps', 'flat', 'separating', 'absent'],
  );

/** Nobody chose "Never", one answer is off the scale, and P3 came twice in week 4. */
export const smallSurvey = (): Study =>
  sheetOf({
    Subject_title: ['P1', 'P2', 'P3', 'P3', 'P2', 'P1', 'P3', 'P4'],
    visit: ['Pre', 'Pre', 'Pre', 'Post', 'Post', 'Post', 'Post', 'Pre'],
    weight: [70, 80, 90, 91, 77, 68.5, 92, 60],
    sleep: ['Often', 'Rarely', 'Often', 'Always', null, 'Unsure', 'Often', 'Always'],
    pets: ['Cat, Dog', 'Dog', null, 'Fish, Cat', 'Dog', 'Dog', null, 'Cat'],
    tea: [1, 0, 0, 1, 1, 0, null, 1],
    coffee: ['Coffee', null, null, 'Coffee', null, 'Coffee', null, null],
  });
