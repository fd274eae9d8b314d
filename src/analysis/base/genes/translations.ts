import type { Dataset } from '../../../study/dataset.ts';
import type { Translation } from './identify.ts';

/** Each annotation column may name the genes, as MaxQuant's "Gene names" does beside its protein ids. */
export function translationsOf({ symbols, annotations }: Dataset): Translation[] {
  let rows: Map<string, number> | undefined;
  const rowOf = (id: string): number =>
    (rows ??= new Map(symbols.map((symbol, row) => [symbol, row]))).get(id) ?? -1;
  return annotations.map(({ name, values }) => ({ title: name, of: (id) => values[rowOf(id)] || undefined }));
}
