import { refuse } from '../../../common/errors.ts';
import type { Table } from '../../results/result.ts';
import { formatCount, plural } from '../../../common/wording.ts';
import type { GeneField, Match } from './gene-table.ts';
import { describeIds, identify, matchOf, nameOfIdentity, packsOf } from './identify.ts';
import { tableOf } from '../../results/table.ts';
import type { Library, Species } from './pack.ts';

export type MatchStatus = 'mapped' | 'alias' | 'ambiguous' | 'unmapped';

export function statusOf({ genes, by }: Match): MatchStatus {
  if (genes.length !== 1) return genes.length === 0 ? 'unmapped' : 'ambiguous';
  return by === 'alias' ? 'alias' : 'mapped';
}

/** Such as "90 of 100 mapped to one gene (3 by an alias), 4 were ambiguous and 6 unknown". */
export function describeStatuses(statuses: readonly MatchStatus[]): string {
  const count = (wanted: MatchStatus): number => statuses.filter((status) => status === wanted).length;
  const aliases = count('alias') > 0 ? ` (${formatCount(count('alias'))} by an alias)` : '';
  const mapped = formatCount(count('mapped') + count('alias'));
  return `${mapped} of ${formatCount(statuses.length)} mapped to one gene${aliases}, ${plural(count('ambiguous'), 'was', 'were')} ambiguous and ${formatCount(count('unmapped'))} unknown`;
}

export interface Conversion {
  /** A row for each id, in the order given. Every column is text. */
  table: Table;
  summary: string;
}

/** To Ensembl gene ids and symbols. An ambiguous id gets its candidates, and no gene. */
export function convertIds(ids: readonly string[], library: Library, species?: Species): Conversion {
  const filled = ids.filter(Boolean);
  if (filled.length === 0) refuse('There are no identifiers to convert.');
  const identity = identify(filled, library, { species });
  const { table } = identity;
  if (!table)
    refuse(
      `No ${species ? `${species} ` : ''}genes were recognised. The ids ${describeIds(filled, library)}`,
    );
  const matches = ids.map((id) => matchOf(identity, id));
  const statuses = matches.map(statusOf);
  const field = (name: GeneField): string[] =>
    matches.map(({ genes }) => (genes.length === 1 ? table.valuesOf(genes[0], name).join(';') : ''));
  const candidate = (gene: number): string =>
    [table.symbolOf(gene), ...table.valuesOf(gene, 'ensembl').slice(0, 1)].join(' ');
  const columns: [string, string, readonly string[]][] = [
    ['id', 'Id', ids],
    ['status', 'Status', statuses.map((status, row) => (ids[row] === '' ? '' : status))],
    ['ensembl_gene_id', 'Ensembl gene', field('ensembl')],
    ['symbol', 'Symbol', field('symbol')],
    ['entrez_id', 'Entrez', field('entrez')],
    ['gene_name', 'Name', field('name')],
    [
      'candidates',
      'Candidates',
      matches.map(({ genes }) => (genes.length > 1 ? genes.map(candidate).join(';') : '')),
    ],
  ];
  const releases = packsOf(identity).map(({ info }) => info.release);
  return {
    table: tableOf(
      'conversion',
      'Converted identifiers',
      columns.map(([key, label, values]) => ({ key, label, kind: 'text', values })),
    ),
    summary: `Read as ${nameOfIdentity(identity)}: ${describeStatuses(statuses.filter((_, row) => ids[row] !== ''))}. Source: ${releases.join('; ')}.`,
  };
}
