/** What is changed in a value on its way to or from the page, and changed back. */

/** Electron's bridge copies by assignment, which loses a key called __proto__. It crosses under another name. */
const [OWN, STAND_IN] = ['__proto__', '\0__proto__'];
const PACKED = '\0texts';
const MOST_UNPACKED = 2000;

/** A long list of texts crosses as one: each of the four copies on the way takes time for every item. */
export function packedTexts(list: readonly unknown[]): object | undefined {
  const isWorthIt = list.length > MOST_UNPACKED && list.every((item) => typeof item === 'string');
  return isWorthIt ? { [PACKED]: JSON.stringify(list) } : undefined;
}

function renamed(value: unknown, from: string, to: string): unknown {
  if (Array.isArray(value)) return value.map((item) => renamed(item, from, to));
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
  if (to === OWN && PACKED in value) return JSON.parse(String(value[PACKED]));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key === from ? to : key, renamed(item, from, to)]),
  );
}

export const toBridge = <Value>(value: Value): Value => renamed(value, OWN, STAND_IN) as Value;
export const fromBridge = <Value>(value: Value): Value => renamed(value, STAND_IN, OWN) as Value;
