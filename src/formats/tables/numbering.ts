import { withoutFullStop } from '../../study/cells/spellings.ts';

export interface Numbering {
  /** For each record: the number of its key. */
  numbers: Int32Array;
  /** For each key: the first record that has it. */
  firsts: number[];
}

export function numbered(keys: readonly (string | number)[]): Numbering {
  const known = new Map<string | number, number>();
  const firsts: number[] = [];
  const numbers = Int32Array.from(keys, (key, index) => {
    if (!known.has(key)) known.set(key, firsts.push(index) - 1);
    return known.get(key) ?? 0;
  });
  return { numbers, firsts };
}

/** By the pairs of their keys. */
export function crossed(a: Numbering, b: Numbering): Numbering {
  return numbered(Array.from(a.numbers, (number, index) => number * b.firsts.length + b.numbers[index]));
}

export const oncePer = ({ firsts }: Numbering, values: readonly string[]): string[] =>
  firsts.map((index) => values[index]);

const spellingOf = (text: string): string => withoutFullStop(text.toLowerCase());

/** The one value of each key, if it has but one. People vary its spelling, or write it in the first row only. */
export function constantPer(numbering: Numbering, values: readonly string[]): string[] | undefined {
  const firsts = oncePer(numbering, values);
  const isEachFilled = !firsts.includes('');
  const agrees = values.every((value, index) => {
    const first = firsts[numbering.numbers[index]];
    return value === first || (value === '' && isEachFilled) || spellingOf(value) === spellingOf(first);
  });
  return agrees ? firsts : undefined;
}
