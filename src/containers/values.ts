/** Typed values as the text that a spreadsheet would show, with every digit. */

export const DAY_SECONDS = 86_400;

/** 5.1, and not the 5.099999904632568 that four bytes hold for it. */
export function textOfFloat32(value: number): string {
  for (const digits of [7, 8]) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return String(Number(value.toPrecision(9)));
}

/** The date, and its time of day unless that is midnight. */
export function textOfTime(milliseconds: number): string {
  return new Date(Math.round(milliseconds))
    .toISOString()
    .slice(0, 19)
    .replace('T00:00:00', '')
    .replace('T', ' ');
}

/** Whether a spreadsheet's number format shows a date. */
export function showsDate(format: string): boolean {
  const code = format.replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, '');
  return /[dy]|mmm/i.test(code) && !/standard/i.test(code);
}
