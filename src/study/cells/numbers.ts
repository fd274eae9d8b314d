/** The ways in which people and programs write a number, or the lack of one. */

export type Decimal = 'point' | 'comma';
export type Absence = 'missing' | 'below-limit' | 'not-finite';

/** Numbers that often stand for a missing value. */
export const USUAL_CODES: readonly number[] = [-99, -999, -9999];

const MISSING = /^(n\/?a|n\.a\.?|<na>|#n\/?a|#nv|[-+]?nan|null|none|nil|missing|filtered|\\n|[-–—.?]|--+)$/i;
const BELOW_LIMIT =
  /^([<≤] ?(l?l?o[dq]|[md]?dl|min|[\d.,]+(e[-+]?\d+)?)|n\.?d\.?|n\/[df]|not detected|undet(ermined|\.)?|no (ct|cq|amp(lification)?)|bdl|b?l?lo[dq]|blq|bql|below l?lo[dq]|oor ?<)$/i;
const NOT_FINITE = /^([-+]?(inf|infinity|∞)|#(div\/0!|value!|num!|ref!|name\?|null!))$/i;

const grammar = (mark: string, groups: string): RegExp =>
  new RegExp(
    `^[-+]?(?:(?:\\d+|[1-9]\\d{0,2}(?:([${groups}])(?:\\d{2,3}\\1)*\\d{3}))(?:${mark}\\d*)?|${mark}\\d+)(?:e[-+]?\\d+)?$`,
    'i',
  );
const GAPS = "'’ \u2009\u202f";
const GRAMMARS = { point: grammar('\\.', `,${GAPS}`), comma: grammar(',', `.${GAPS}`) };
const THOUSANDS = { point: new RegExp(`[,${GAPS}]`, 'g'), comma: new RegExp(`[.${GAPS}]`, 'g') };
const LONGEST_NUMBER = 400;
const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';
const POWER_OF_TEN = /^(?:(.+?) ?[x×*·] ?)?10(?:\^\(?([-+]?\d{1,3})\)?|([⁻⁺]?[⁰¹²³⁴-⁹]{1,3}))$/i;

/** 1.2 × 10^5 and 1.2x10⁵, as colonies and titres are written, become 1.2e5. */
function withExponent(text: string): string {
  const [found, factor = '1', typed, raised = ''] = POWER_OF_TEN.exec(text) ?? [];
  if (!found) return text;
  const lowered = raised.replace(/./g, (sign) =>
    sign === '⁻' ? '-' : sign === '⁺' ? '' : String(SUPERSCRIPTS.indexOf(sign)),
  );
  return `${factor}e${typed ?? lowered}`;
}

export function absenceOf(text: string): Absence | undefined {
  if (text === '' || MISSING.test(text)) return 'missing';
  if (BELOW_LIMIT.test(text)) return 'below-limit';
  return NOT_FINITE.test(text) ? 'not-finite' : undefined;
}

/** The number as `Number()` reads it, or undefined if the text is none. Thousands marks must be in their places. */
export function plainNumber(text: string, decimal: Decimal): string | undefined {
  if (text.length > LONGEST_NUMBER) return undefined;
  const signed = withExponent(text.replace(/[−–]/g, '-'));
  if (!GRAMMARS[decimal].test(signed)) return undefined;
  const plain = signed.replace(THOUSANDS[decimal], '').replace(',', '.');
  return Number.isFinite(Number(plain)) ? plain : undefined;
}

export function hasThousandsMark(text: string, decimal: Decimal): boolean {
  return withExponent(text).search(THOUSANDS[decimal]) >= 0;
}

export function isNumber(text: string): boolean {
  return plainNumber(text, 'point') !== undefined || plainNumber(text, 'comma') !== undefined;
}

export function isPercentage(text: string): boolean {
  return text.endsWith('%') && isNumber(text.slice(0, -1).trimEnd());
}

/** Whether at least half of the cells that hold anything are numbers. Cells that are all missing count as numbers. */
export function areNumbers(cells: readonly (string | undefined)[]): boolean {
  let balance = 0;
  for (const cell of cells) if (cell) balance += isNumber(cell) ? 1 : absenceOf(cell) ? 0 : -1;
  return balance >= 0;
}

/** What a cell says about the decimal mark: "1,234" could be either, and "12" says nothing. */
export function markOf(text: string): Decimal | 'either' | undefined {
  if (!/[.,]/.test(text)) return undefined;
  const [point, comma] = [plainNumber(text, 'point'), plainNumber(text, 'comma')];
  if (point !== undefined) return comma === undefined ? 'point' : 'either';
  return comma === undefined ? undefined : 'comma';
}

/** A text such as "1,200" whose mark none of the others settles. */
export function doubtfulAmong(texts: readonly string[]): string | undefined {
  const marks = texts.map(markOf);
  return marks.includes('point') || marks.includes('comma') ? undefined : texts[marks.indexOf('either')];
}

export function describeDoubt(text: string): string {
  return `“${text}” may have a decimal or a thousands mark. Remove any thousands marks, or give the decimals one more digit.`;
}

/** Texts that belong together, read with a decimal point unless one shows a comma. NaN for what is no number. */
export function numbersIn(texts: readonly string[]): number[] {
  const decimal = texts.some((text) => markOf(text) === 'comma') ? 'comma' : 'point';
  return texts.map((text) => Number(plainNumber(text, decimal)));
}

/** Those of the codes for a missing value that are numbers, and so match however a cell spells them. */
export function numericCodes(codes: readonly string[]): number[] {
  return codes.flatMap((code) => numbersIn([code.trim()])).filter((code) => !Number.isNaN(code));
}
