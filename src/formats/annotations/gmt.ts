import { StarsError } from '../../common/errors.ts';
import { tidy } from '../text/cells.ts';
import type { NamedSet } from './encode.ts';

const WIKIPATHWAYS_HEADING = /^(.+)%WikiPathways_\d+%(WP\d+)%/;
const ACCESSION = /^(R-[A-Z]{3}-\d+|GO:\d{7}|WP\d+)$/;

/** The first two cells are meant as a name and a description, and publishers fill them in their own ways. */
function headingOf(first: string, second: string): Pick<NamedSet, 'id' | 'name'> {
  const [, pathway, id] = WIKIPATHWAYS_HEADING.exec(first) ?? [];
  if (id) return { id, name: pathway };
  if (ACCESSION.test(second)) return { id: second, name: first };
  return { id: first, name: /^(https?:\/\/.*|na|n\/a|)$/i.test(second) ? first : second };
}

/** A spreadsheet quotes a cell that has a comma or a quote in it. */
const unquoted = (cell: string): string => /^"(.*)"$/.exec(cell)?.[1].replaceAll('""', '"') ?? cell;

const spelt = (genes: readonly string[]): string => [...new Set(genes)].sort().join('\t');

/** A set a line: its name, a description and its genes, with tabs between. */
export function parseGmt(file: string, lines: readonly string[]): NamedSet[] {
  const fail = (problem: string): never => {
    throw new StarsError('bad-file', `${file}${problem}`);
  };
  const sets = new Map<string, NamedSet & { genes: string[]; line: number }>();
  for (const [index, line] of lines.entries()) {
    if (line.trim() === '' || line.startsWith('#')) continue;
    const [first, second, ...rest] = line.split('\t').map((cell) => tidy(unquoted(tidy(cell))));
    if (first === '' || second === undefined)
      fail(
        `, line ${index + 1}, is no gene set. A GMT file has a set a line: its name, a description and its genes, separated by tabs.`,
      );
    const set = { ...headingOf(first, second), genes: rest.filter(Boolean), line: index + 1 };
    const twin = sets.get(set.id);
    if (twin && spelt(twin.genes) !== spelt(set.genes))
      fail(` has two different sets called “${set.id}”, on lines ${twin.line} and ${set.line}. Rename one.`);
    if (!twin) sets.set(set.id, set);
  }
  const filled = [...sets.values()].filter(({ genes }) => genes.length > 0);
  return filled.length > 0
    ? filled
    : fail(' holds no gene set. In a GMT file the genes start in the third column.');
}
