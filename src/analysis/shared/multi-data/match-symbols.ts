/** Which symbol of one data type is which of another. */
import { refuse } from '../../../common/errors.ts';
import { geneFinder, genesBehindIds } from '../../base/genes/gene-names.ts';
import type { Table } from '../../results/result.ts';
import { searchSymbols } from '../../../common/search.ts';
import { listOf } from '../../../common/wording.ts';
import { tableOf } from '../../results/table.ts';
import { typeName, type TypeInput } from './data-types.ts';

/** One symbol, under its name in the first type that has it. */
export interface MatchedSymbol {
  symbol: string;
  /** In each type; −1 where the type lacks it. */
  rows: number[];
}

const upper = (symbol: string): string => symbol.replace(/[a-z]+/g, (letters) => letters.toUpperCase());

/** By row, the gene behind an id such as Ensembl's. Undefined where the type is named otherwise. */
function geneNamesOf({ dataset, prepared, library }: TypeInput): string[] | undefined {
  const raw = prepared?.raw ?? dataset;
  const names = genesBehindIds(raw, library)?.names;
  if (!names || raw.symbols === dataset.symbols) return names;
  const byId = new Map(raw.symbols.map((symbol, row) => [symbol, names[row]]));
  return dataset.symbols.map((symbol) => byId.get(symbol) ?? '');
}

/** By name in upper case. One with several rows, such as a gene's probes, is left out: to pick one would be a guess. */
function soleRows(names: readonly string[]): Map<string, number> {
  const byName = Map.groupBy(names.keys(), (row) => upper(names[row]));
  return new Map([...byName].flatMap(([name, rows]) => (name && rows.length === 1 ? [[name, rows[0]]] : [])));
}

function hasGeneIds({ dataset, prepared, library }: TypeInput): boolean {
  return genesBehindIds(prepared?.raw ?? dataset, library) !== undefined;
}

/** For each row of `first`, its row in `second` or −1: by name, then whatever the letter case, then by gene. */
function matchRows(first: TypeInput, second: TypeInput): number[] {
  const exact = new Map(second.dataset.symbols.map((symbol, row) => [symbol, row]));
  const rows = first.dataset.symbols.map((symbol) => exact.get(symbol) ?? -1);
  function matchRest(namesOf: (type: TypeInput) => readonly string[]): void {
    const taken = new Set(rows);
    const inSecond = soleRows(namesOf(second));
    for (const [name, row] of soleRows(namesOf(first))) {
      const other = inSecond.get(name);
      if (rows[row] < 0 && other !== undefined && !taken.has(other)) rows[row] = other;
    }
  }
  matchRest(({ dataset }) => dataset.symbols);
  if (hasGeneIds(first) || hasGeneIds(second)) matchRest((type) => geneNamesOf(type) ?? type.dataset.symbols);
  return rows;
}

/** The row in each of two types of the symbols that both have, in the order of the first. */
export function sharedSymbols(types: readonly TypeInput[]): [number, number][] {
  const pairs = matchRows(types[0], types[1]).flatMap((other, row): [number, number][] =>
    other < 0 ? [] : [[row, other]],
  );
  if (pairs.length === 0)
    refuse(
      `${listOf(types.map(typeName))} share no symbol: theirs look like ${listOf(types.map(({ dataset }) => dataset.symbols[0]))}. Name both by gene symbol.`,
    );
  return pairs;
}

/** The rows of one symbol of the first type. */
export function sharedRows(types: readonly TypeInput[], symbol: string): [number, number] {
  return (
    sharedSymbols(types).find(([row]) => types[0].dataset.symbols[row] === symbol) ??
    refuse(`${symbol} is not in both data types. Choose a symbol of the table.`)
  );
}

/** The symbols of the first type, then those that each later one adds. */
export function symbolsOfAll(types: readonly TypeInput[]): MatchedSymbol[] {
  const all: MatchedSymbol[] = [];
  for (const [index, type] of types.entries()) {
    for (const [earlier, other] of types.slice(0, index).entries()) {
      const matches = matchRows(other, type);
      for (const { rows } of all)
        if (rows[index] < 0 && rows[earlier] >= 0) rows[index] = matches[rows[earlier]];
    }
    const taken = new Set(all.map(({ rows }) => rows[index]));
    for (const [row, symbol] of type.dataset.symbols.entries())
      if (!taken.has(row)) all.push({ symbol, rows: types.map((one) => (one === type ? row : -1)) });
  }
  return all;
}

/** What a search finds in any type, by id or by gene name, and the terms that no type has. */
export function searchTypes(
  types: readonly TypeInput[],
  all: readonly MatchedSymbol[],
  query: string,
): { found: MatchedSymbol[]; notFound: string[] } {
  const searches = types.map(({ dataset, library }) =>
    searchSymbols(dataset.symbols, query, geneFinder(dataset, library)),
  );
  const found = searches.flatMap(({ rows }, type) => {
    const byRow = Map.groupBy(all, (matched) => matched.rows[type]);
    return rows.flatMap((row) => byRow.get(row) ?? []);
  });
  const misses = searches.map(({ notFound }) => new Set(notFound));
  return {
    found: [...new Set(found)],
    notFound: searches[0].notFound.filter((term) => misses.every((missed) => missed.has(term))),
  };
}

/** A sentence for the methods. */
export function describeMatching(types: readonly TypeInput[]): string {
  const withIds = types.filter(hasGeneIds).map(typeName);
  return withIds.length === 0
    ? 'Symbols were matched between types by name, whatever its letter case.'
    : `Symbols were matched between types by name or else by gene symbol, which was looked up for the ids of ${listOf(withIds, Infinity)}. A gene with several rows in one type was not matched by its gene symbol.`;
}

/** For `rData`: each symbol's name in every type, or ''. */
export function matchesTable(types: readonly TypeInput[], matches: readonly (readonly number[])[]): Table {
  return tableOf(
    'matches',
    'Matched symbols',
    types.map((type, index) => ({
      key: `symbol_${index + 1}`,
      label: typeName(type),
      kind: 'text',
      values: matches.map((rows) => type.dataset.symbols[rows[index]] ?? ''),
    })),
  );
}
