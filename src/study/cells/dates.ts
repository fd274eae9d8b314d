export const DATE_ORDERS = ['day-first', 'month-first'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const TIME = /[T ]\d\d?:\d\d(:\d\d(\.\d+)?)? ?([AP]M|Z|UTC|[-+]\d\d:?\d\d)?$/i;
/** As Excel has it: 29 is 2029, and 30 is 1930. */
const CENTURY_PIVOT = 30;

/** 2024年3月15日, 2024년 3월 15일 or 令和6年3月15日, with any weekday and time. */
const EAST_ASIAN =
  /^(\D\D|)(\d+|元) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일号](?: ?[(（].[)）]| ?(?:星期|周).| ?.(?:曜日|요일))?$/;
/** The year before the first of each Japanese era, and of Taiwan's. */
const ERAS = new Map([
  ['', 0],
  ['大正', 1911],
  ['昭和', 1925],
  ['平成', 1988],
  ['令和', 2018],
  ['民國', 1911],
]);

function monthNamed(name: string): number {
  return name.length < 3 ? 0 : MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

function iso(yearText: string, month: number, day: number): string | undefined {
  if (!/^(\d\d){1,2}$/.test(yearText)) return undefined;
  const short = Number(yearText);
  const year = yearText.length === 4 ? short : short + (short < CENTURY_PIVOT ? 2000 : 1900);
  const date = new Date(Date.UTC(year, month - 1, day));
  const exists =
    date.getUTCFullYear() === year && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return exists ? date.toISOString().slice(0, 10) : undefined;
}

/** The number that Excel keeps for a date. */
export function dateOfSerial(days: number, from1904 = false): string {
  const date = from1904 ? Date.UTC(1904, 0, 1 + Math.floor(days)) : Date.UTC(1899, 11, 30 + Math.floor(days));
  return new Date(date).toISOString().slice(0, 10);
}

/** As YYYY-MM-DD, without any time of day. The order matters only where day and month are both numbers. */
export function readDate(text: string, order: DateOrder): string | undefined {
  const date = text.replace(TIME, '');
  const [, era, year, month, day] = EAST_ASIAN.exec(date) ?? [];
  // With no era, "24年" may be 2024 or the 24th year of one.
  if (year && (era || year.length === 4))
    return iso(String((ERAS.get(era) ?? NaN) + (Number(year) || 1)), Number(month), Number(day));
  const parts = /^(\w+)([-/. ]),? ?(\w+)[-/., ]+(\d+)\.?$/.exec(date);
  if (!parts) return undefined;
  const [, first, mark, second, third] = parts;
  const dayOf = (part: string): number => Number(/^(\d\d?)(st|nd|rd|th)?$/.exec(part)?.[1]);
  if (/^\d{4}$/.test(first)) return iso(first, monthNamed(second) || dayOf(second), dayOf(third));
  if (monthNamed(first)) return iso(third, monthNamed(first), dayOf(second));
  if (monthNamed(second)) return iso(third, monthNamed(second), dayOf(first));
  // "1.2.10" and "1-2-10" are more often codes than dates.
  if (third.length < 4 && mark !== '/' && first.length + second.length < 4) return undefined;
  // Dates with points are day first wherever they are written.
  return order === 'day-first' || mark === '.'
    ? iso(third, dayOf(second), dayOf(first))
    : iso(third, dayOf(first), dayOf(second));
}
