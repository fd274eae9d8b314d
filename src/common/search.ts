import { refuse } from './errors.ts';
import { listOf } from './wording.ts';

export interface SearchMatches {
  /** Each once: in the order of the terms, and within a wildcard in the order of the data. */
  rows: number[];
  notFound: string[];
}

interface SearchIndex {
  folded: string[];
  rowsByName: Map<string, number[]>;
  /** The most commas in one symbol, as in "1,6-bisphosphate". */
  commas: number;
}

const indexes = new WeakMap<readonly string[], SearchIndex>();

function indexOf(symbols: readonly string[]): SearchIndex {
  let index = indexes.get(symbols);
  if (!index) {
    index = { folded: symbols.map((symbol) => symbol.toLowerCase()), rowsByName: new Map(), commas: 0 };
    for (const [row, name] of index.folded.entries()) {
      const rows = index.rowsByName.get(name);
      if (rows) rows.push(row);
      else index.rowsByName.set(name, [row]);
      if (name.includes(',')) index.commas = Math.max(index.commas, name.split(',').length - 1);
    }
    indexes.set(symbols, index);
  }
  return index;
}

/** Commas separate terms, except where the pieces together spell a symbol. */
function termsOf(query: string, index: SearchIndex): string[] {
  const terms: string[] = [];
  for (const line of query.split(/[\r\n\t]+/)) {
    const pieces = line.split(',');
    for (let start = 0; start < pieces.length;) {
      const join = (end: number): string =>
        pieces
          .slice(start, end)
          .join(',')
          .trim()
          .replace(/^"(.*)"$/, '$1');
      let end = Math.min(pieces.length, start + index.commas + 1);
      while (end > start + 1 && !index.rowsByName.has(join(end).toLowerCase())) end--;
      if (join(end) !== '') terms.push(join(end));
      start = end;
    }
  }
  return terms;
}

/** Never backtracks past the last star, so no pattern can make it slow as it would a regular expression. */
function matchesWildcard(text: string, pattern: string): boolean {
  let at = 0;
  let patternAt = 0;
  let star = -1;
  let resume = 0;
  while (at < text.length) {
    if (pattern[patternAt] === '*') {
      star = patternAt++;
      resume = at;
    } else if (pattern[patternAt] === '?' || pattern[patternAt] === text[at]) {
      at++;
      patternAt++;
    } else if (star >= 0) {
      patternAt = star + 1;
      at = ++resume;
    } else return false;
  }
  while (pattern[patternAt] === '*') patternAt++;
  return patternAt === pattern.length;
}

function rowsOfTerm(term: string, symbols: readonly string[], index: SearchIndex, most = Infinity): number[] {
  const folded = term.toLowerCase();
  // A name such as HLA-A*02 means itself, and Cd4 typed beside CD4 means Cd4.
  const named = index.rowsByName.get(folded);
  if (named && term !== '*') {
    const exact = named.filter((row) => symbols[row] === term);
    return exact.length > 0 ? exact : named;
  }
  const rows: number[] = [];
  const firstWildcard = folded.search(/[*?]/);
  if (firstWildcard < 0) return rows;
  // Most symbols fail on their beginning or their ending, which are far quicker to check.
  const beginning = folded.slice(0, firstWildcard);
  const ending = folded.slice(Math.max(folded.lastIndexOf('*'), folded.lastIndexOf('?')) + 1);
  for (let row = 0; row < symbols.length && rows.length < most; row++) {
    const name = index.folded[row];
    if (name.startsWith(beginning) && name.endsWith(ending) && matchesWildcard(name, folded)) rows.push(row);
  }
  return rows;
}

/** `otherwise` is asked for the rows of a term that no symbol matches. */
export function searchSymbols(
  symbols: readonly string[],
  query: string,
  otherwise?: (term: string) => number[],
): SearchMatches {
  if (query.trim() === '*') return { rows: symbols.map((_, row) => row), notFound: [] };
  const index = indexOf(symbols);
  const taken = new Uint8Array(symbols.length);
  const matches: SearchMatches = { rows: [], notFound: [] };
  for (const term of new Set(termsOf(query, index))) {
    const own = rowsOfTerm(term, symbols, index);
    const rows = own.length === 0 && otherwise ? otherwise(term) : own;
    if (rows.length === 0) matches.notFound.push(term);
    for (const row of rows) {
      if (!taken[row]) matches.rows.push(row);
      taken[row] = 1;
    }
  }
  return matches;
}

/** The `notFound` of a search, without collecting what is found. */
export function unmatchedTerms(symbols: readonly string[], query: string): string[] {
  const index = indexOf(symbols);
  return [...new Set(termsOf(query, index))].filter(
    (term) => rowsOfTerm(term, symbols, index, 1).length === 0,
  );
}

/** For a `symbols` parameter: refuses a search that finds nothing. */
export function requireSymbols(symbols: readonly string[], query: string): SearchMatches {
  const matches = searchSymbols(symbols, query);
  if (matches.rows.length > 0) return matches;
  const cause =
    matches.notFound.length > 0 ? `No symbol matches ${listOf(matches.notFound)}.` : 'No symbol is chosen.';
  return refuse(`${cause} Enter names such as ${listOf(symbols.slice(0, 2))}, or * for all.`);
}

/** Symbols that begin with the text, then those that contain it. */
export function suggestSymbols(symbols: readonly string[], text: string, most: number): string[] {
  const wanted = text.trim().toLowerCase();
  const { folded } = indexOf(symbols);
  const beginning: string[] = [];
  const containing: string[] = [];
  for (let row = 0; row < folded.length; row++) {
    const at = folded[row].indexOf(wanted);
    if (folded[row] === wanted) beginning.unshift(symbols[row]);
    else if (at === 0 && beginning.length < most) beginning.push(symbols[row]);
    else if (at > 0 && containing.length < most) containing.push(symbols[row]);
  }
  return [...beginning, ...containing].slice(0, most);
}
