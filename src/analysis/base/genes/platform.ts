/** GEO's platform tables, which say what gene each probe of an array measures. */
import { StarsError } from '../../../common/errors.ts';
import { oncePerPack } from './pack.ts';

/** The columns that name genes, the surest first. */
const GENE_COLUMNS = [
  /^(entrez[ _]?(gene)?[ _]?(id)?|gene[ _]?id|locuslink(_id)?)$/i,
  /^(gene[ _]?)?symbol$/i,
  /^gene_assignment$/i,
  /^(gene|ilmn_gene|orf)$/i,
  /^(ensembl(_id)?|refseq([ _]transcript)?([ _]id)?|gb_acc)$/i,
];

/** Affymetrix writes `accession // symbol // title // … /// accession // symbol // …`. */
function symbolsOfAssignment(cell: string): string[] {
  return cell.split('///').map((entry) => entry.split('//')[1] ?? '');
}

/** Reads the full table, the `.annot` file or the SOFT file, to the `probes` section of a pack. */
export function parsePlatform(file: string, lines: readonly string[]): { probes: string; count: number } {
  const cellsOf = (line: string): string[] =>
    line.split('\t').map((cell) => cell.trim().replace(/^"(.*)"$/, '$1'));
  const start = lines.findIndex((line) => /^"?ID"?\t/.test(line));
  const header = start < 0 ? [] : cellsOf(lines[start]);
  const column = GENE_COLUMNS.map((pattern) => header.findIndex((name) => pattern.test(name))).find(
    (at) => at > 0,
  );
  if (column === undefined)
    throw new StarsError(
      'bad-file',
      `${file} is no GEO platform table: it needs a column “ID”, and one with genes such as “Gene Symbol” or “ENTREZ_GENE_ID”, separated by tabs. Use “Download full table” on the platform’s page at GEO.`,
    );
  const isAssignment = header[column].toLowerCase() === 'gene_assignment';
  const rows: string[] = [];
  for (let at = start + 1; at < lines.length && !/^[!^]/.test(lines[at]); at++) {
    const cells = cellsOf(lines[at]);
    const cell = cells[column] ?? '';
    const named = (isAssignment ? symbolsOfAssignment(cell) : cell.split('///')).map((gene) => gene.trim());
    const genes = [...new Set(named)].filter((gene) => gene !== '' && gene !== '---');
    if (genes.length > 0) rows.push(`${cells[0]}\t${genes.join(';')}`);
  }
  if (rows.length === 0)
    throw new StarsError(
      'bad-file',
      `${file} names no gene in its column “${header[column]}”. Choose another table.`,
    );
  return { probes: rows.join('\n'), count: rows.length };
}

export const probesOf = oncePerPack(
  (pack) =>
    new Map(
      pack
        .section('probes')
        .split('\n')
        .map((line) => line.split('\t') as [string, string]),
    ),
);
