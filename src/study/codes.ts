/** Numbers such as 999 and −9, which questionnaires and registries write for "no value". */
import { numericCodes } from './cells/numbers.ts';
import type { Attribute } from './dataset.ts';

const CODE = /^(9+(\.9+)?|9+[678]|8{2,}|7{2,}|6{3,}|8)$/;
const NEGATIVE_CODE = /^[1-3]$|^7$/;
/** Among fewer, a lone 9 or 99 is as likely to be the largest value. */
const LEAST_BESIDE_SHORT = 5;
const LONGEST_SCALE = 7;

interface Tally {
  value: number;
  count: number;
}

function looksLikeCode(value: number): boolean {
  const digits = String(Math.abs(value));
  return (CODE.test(digits) && !/^9\.9+$/.test(digits)) || (value < 0 && NEGATIVE_CODE.test(digits));
}

const countOf = (tallies: readonly Tally[]): number => tallies.reduce((total, { count }) => total + count, 0);

/** Both run from the far end of the real values towards the codes and on. */
function standApart(rest: readonly Tally[], codes: readonly Tally[]): boolean {
  const [far, near, code] = [rest[0].value, rest[rest.length - 1].value, codes[0].value];
  const [range, gap] = [Math.abs(near - far), Math.abs(code - near)];
  const isLong = Math.abs(code) > 100;
  if (countOf(rest) < (isLong ? 2 : LEAST_BESIDE_SHORT) || (rest.length < 2 && !isLong)) return false;
  if (code === 8 && codes.at(1)?.value !== 9) return false;
  // Where nothing else is negative. A change of −1 beside 0 and 1 is no code.
  if (code < 0 && near >= 0)
    return code <= -7 ? gap > 2 || range < 3 : near > 0 && gap >= 2 && rest.length > 2;
  if (code < near && code > -7) return false;
  if (gap >= Math.max(range, 3)) return true;
  const isScale =
    code > near &&
    far >= 0 &&
    far <= 1 &&
    near <= LONGEST_SCALE &&
    rest.every(({ value }, step) => value === far + step);
  const isRepeated = countOf(codes) >= 3;
  return isScale ? gap >= (isRepeated ? 2 : 3) : isRepeated && Math.abs(code) > 10 && gap >= range / 4;
}

/** The codes at the end of the list: as many as stand apart from the rest together. */
function codesAtEnd(tallies: readonly Tally[], sign: number): Tally[] {
  const start = tallies.findLastIndex(({ value }) => !(sign * value > 0 && looksLikeCode(value))) + 1;
  for (let cut = Math.max(1, start); cut < tallies.length; cut++)
    if (standApart(tallies.slice(0, cut), tallies.slice(cut))) return tallies.slice(cut);
  return [];
}

/** The values, as the column spells them, that look like codes and lie far outside its others, unless they are known to be real. */
export function suspectedCodes({ type, values, real = [] }: Attribute): string[] {
  if (type !== 'numeric') return [];
  const counts = new Map<string, number>();
  for (const value of values) if (value !== '') counts.set(value, (counts.get(value) ?? 0) + 1);
  const tallies = Array.from(counts, ([text, count]) => ({ value: Number(text), count })).sort(
    (a, b) => a.value - b.value,
  );
  // A code at one end must not stretch the range by which the other end is judged.
  const high = codesAtEnd(
    tallies.filter(({ value }) => !(value <= -7 && looksLikeCode(value))),
    1,
  );
  const low = codesAtEnd(tallies.filter((tally) => !high.includes(tally)).reverse(), -1);
  const known = numericCodes(real);
  const found = [...low, ...high].map(({ value }) => value).filter((value) => !known.includes(value));
  return [...counts.keys()]
    .filter((text) => found.includes(Number(text)))
    .sort((a, b) => Number(a) - Number(b));
}
