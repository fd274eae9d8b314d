/** A sheet's columns are on the linear scale, but for those that hold logarithms: their difference is their fold change. */
import type { Attribute, Dataset, Samples } from './dataset.ts';

const SAYS_BASE = /(?<![a-z])(?:log[ _]?(2|10)(?![\d.])|ln ?\()/i;

function baseOf({ logBase, name, unit = '' }: Attribute): number | undefined {
  const said = SAYS_BASE.exec(`${name} ${unit}`.normalize('NFKC'));
  return logBase ?? (said ? Number(said[1] ?? Math.E) : undefined);
}

/** For each such symbol, by its row: the log2 fold change that a difference of 1 stands for. */
export function doublingsOf(
  { ofColumns, scale, symbols }: Dataset,
  { attributes }: Samples,
): Map<number, number> {
  if (!ofColumns || scale !== 'linear') return new Map();
  return new Map(
    attributes.flatMap((column) => {
      const base = baseOf(column);
      const row = base ? symbols.indexOf(column.name) : -1;
      return base && row >= 0 ? [[row, Math.log2(base)] as const] : [];
    }),
  );
}
