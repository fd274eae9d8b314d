/** Lists and rankings of symbols as text, from a file or the clipboard. */
import { refuse } from '../../common/errors.ts';
import type { SymbolSet } from './parameters.ts';

const unquoted = (cell: string): string => cell.trim().replace(/^"(.*)"$/, '$1');

/** What R and Excel write for the score of a p of 0. It sorts first, where it could pass for a heading. */
const FAILED_SCORE = /^([-+−]?(inf(inity)?|∞|[\d.]+e\+?\d+)|#.*[!?])$/i;

/** A spreadsheet writes these where a later column was once used. */
const EMPTY_CELLS_AFTER_SCORE = /(([\t,])([-+−]?[\d.]+(,\d+)?(e[-+]?\d+)?|NaN?|))\2+ *$/i;

/** One symbol a line. */
export function parseSymbolList(name: string, text: string): SymbolSet {
  return {
    name,
    symbols: text
      .split(/[\r\n]+/)
      .map(unquoted)
      .filter(Boolean),
  };
}

/** A symbol and its score a line, as in a .rnk file. A heading, comments and lines with no score are passed over. */
export function parseRanking(name: string, text: string): SymbolSet {
  const ranking = { name, symbols: [] as string[], scores: [] as number[] };
  const lines = [...text.split(/\r\n?|\n/).entries()].filter(
    ([, line]) => line.trim() && !line.startsWith('#'),
  );
  for (const [index, written] of lines) {
    const line = written.replace(EMPTY_CELLS_AFTER_SCORE, '$1');
    // Beside a decimal comma, a semicolon separates; elsewhere it belongs to the name of a protein group.
    const separator = line.includes('\t')
      ? '\t'
      : /;\s*[-−]?\d*([.,]\d+)?([eE][-+]?\d+)?\s*$/.test(line)
        ? ';'
        : line.includes(',')
          ? ','
          : ' ';
    const at = (separator === ' ' ? line.trimEnd() : line).lastIndexOf(separator);
    const [symbol, cell] = [line.slice(0, at), line.slice(at + 1)].map(unquoted);
    const score = Number(cell.replace('−', '-').replace(',', '.'));
    const isTwoCells = at >= 0 && symbol !== '' && (separator === ';' || !symbol.includes(separator));
    if (isTwoCells && /^(NA|NaN|)$/i.test(cell)) continue;
    if (isTwoCells && Number.isFinite(score)) {
      ranking.symbols.push(symbol);
      ranking.scores.push(score);
    } else if (index !== lines[0][0] || FAILED_SCORE.test(cell.replace(/.*;\s*/, '')))
      refuse(
        `Line ${index + 1} of “${name}” is not a gene and a finite score: “${line.slice(0, 60)}”. A ranking has two columns, such as TP53 and 2.5.`,
      );
  }
  return ranking;
}
