import { InvalidArgumentError, Option } from 'commander';
import type { DerivedColumn } from '../study/edits.ts';

/** Split at the first "=", since a formula may hold more. */
export function deriveOption(): Option {
  return new Option('--derive <name=formula>', 'a new column, as in "BMI=Weight / Height^2"').argParser(
    (text, earlier: DerivedColumn[] = []) => {
      const [, name, formula] = /^([^=]*[^=\s])\s*=(.*)$/s.exec(text) ?? [];
      if (!name) throw new InvalidArgumentError('Write it as NAME=FORMULA.');
      return [...earlier, { name, formula }];
    },
  );
}

export function derivedOf(options: Record<string, unknown>): DerivedColumn[] {
  return (options.derive ?? []) as DerivedColumn[];
}
