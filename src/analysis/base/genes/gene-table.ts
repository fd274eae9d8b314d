import { membersOfId, parseId, type IdKind } from './id-kinds.ts';
import { oncePerPack, type Pack } from './pack.ts';

/** The sections of an identifier pack. Each has a line per gene, with tabs between its values. */
export type GeneField = IdKind | 'alias' | 'name';

export interface Match {
  /** One gene, several where the id is ambiguous, or none. */
  genes: readonly number[];
  /** `case` is a symbol in other letter case than the official one. */
  by: IdKind | 'case' | 'alias' | 'nothing';
}

export const NO_MATCH: Match = { genes: [], by: 'nothing' };

/** The genes of one species. A gene is its line's number. */
export class GeneTable {
  readonly pack: Pack;
  private readonly columns = new Map<GeneField, string[]>();
  private readonly indexes = new Map<GeneField, Map<string, number[]>>();

  constructor(pack: Pack) {
    this.pack = pack;
  }

  has(field: GeneField): boolean {
    return field in this.pack.info.sections;
  }

  valuesOf(gene: number, field: GeneField): string[] {
    const line = this.column(field)[gene];
    return line ? line.split('\t') : [];
  }

  symbolOf(gene: number): string {
    return this.column('symbol')[gene];
  }

  /** `listKind` is that of the list that the id is in, which tells a numbered probe from an Entrez id. */
  find(id: string, listKind: IdKind): Match {
    // Most ids of a long list are of its kind, and need no parsing.
    const plain = listKind === 'symbol' ? NO_MATCH : this.lookUp(listKind, id);
    if (plain !== NO_MATCH) return plain;
    const members = membersOfId(id);
    if (members.length === 1) return this.findOne(members[0], listKind);
    const found = members.map((one) => this.findOne(one, listKind)).filter(({ genes }) => genes.length > 0);
    return found.length === 0
      ? NO_MATCH
      : { genes: [...new Set(found.flatMap(({ genes }) => genes))], by: found[0].by };
  }

  private findOne(id: string, listKind: IdKind): Match {
    const { kind, bare } = parseId(id);
    if (listKind === 'probe' && (kind === 'entrez' || kind === 'symbol')) return this.lookUp('probe', id);
    // Symbols such as P2RY12 are spelt like UniProt accessions.
    if (kind !== 'symbol' && (kind !== 'uniprot' || listKind === 'uniprot')) return this.lookUp(kind, bare);
    const { genes } = this.lookUp('symbol', id);
    const exact = genes.filter((gene) => this.symbolOf(gene) === id);
    if (exact.length > 0) return { genes: exact, by: 'symbol' };
    if (genes.length > 0) return { genes, by: 'case' };
    const byAlias = this.lookUp('alias', id);
    return byAlias.genes.length === 0 && kind === 'uniprot' ? this.lookUp(kind, bare) : byAlias;
  }

  private lookUp(field: IdKind | 'alias', id: string): Match {
    const genes = this.index(field).get(id.toUpperCase());
    return genes ? { genes, by: field } : NO_MATCH;
  }

  private column(field: GeneField): string[] {
    const lines = this.columns.get(field) ?? this.pack.section(field).split('\n');
    this.columns.set(field, lines);
    return lines;
  }

  private index(field: GeneField): Map<string, number[]> {
    let index = this.indexes.get(field);
    if (index) return index;
    index = new Map();
    const lines = this.pack.section(field).toUpperCase().split('\n');
    for (let gene = 0; gene < lines.length; gene++) {
      if (lines[gene] === '') continue;
      for (const id of lines[gene].split('\t')) {
        const genes = index.get(id);
        if (!genes) index.set(id, [gene]);
        else if (genes[genes.length - 1] !== gene) genes.push(gene);
      }
    }
    this.indexes.set(field, index);
    return index;
  }
}

export const geneTableOf = oncePerPack((pack) => new GeneTable(pack));
