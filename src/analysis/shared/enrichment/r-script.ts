import { symbolColumn } from '../../results/fields.ts';
import type { Column, Table } from '../../results/result.ts';
import { TESTING_R } from '../../results/significance.ts';
import { asListed } from './tables.ts';
import type { Universe } from './universe.ts';

/** The symbols with the gene that each names, and every set that holds any of them, whatever its size. */
export function rDataOf({ symbols, geneOf, terms }: Universe, role: Column): Table[] {
  const names: string[] = [];
  for (const [index, symbol] of symbols.entries()) names[geneOf[index]] ??= asListed(symbol);
  const text = (key: string, values: string[]): Column => ({ key, label: key, kind: 'text', values });
  return [
    {
      id: 'genes',
      title: 'Genes',
      columns: [
        symbolColumn(symbols),
        text(
          'gene',
          Array.from(geneOf, (gene) => names[gene]),
        ),
        role,
      ],
    },
    {
      id: 'gene-sets',
      title: 'Gene sets',
      columns: [
        text(
          'id',
          terms.map(({ id }) => id),
        ),
        text(
          'name',
          terms.map(({ name }) => name),
        ),
        text(
          'genes',
          terms.map(({ genes }) => Array.from(genes, (gene) => names[gene]).join(';')),
        ),
      ],
    },
  ];
}

export const ANY_SIZE = { minSize: 1, maxSize: Infinity };

export const ENRICHMENT_R = `${TESTING_R}
genes <- annotation("genes")
universe <- unique(genes$gene)
sets <- annotation("gene-sets")
members <- strsplit(sets$genes, ";", fixed = TRUE)
mapping <- data.frame(symbol = genes$symbol, sets = tabulate(match(unlist(members), universe), length(universe))[match(genes$gene, universe)])
kept <- lengths(members) >= parameters$minSize & lengths(members) <= parameters$maxSize
members <- lapply(members[kept], match, universe)
terms <- data.frame(id = sets$id[kept], name = sets$name[kept], size = lengths(members))

# behind: the genes behind each term. Terms whose p differs only by rounding keep the order that Stars gave them.
tables_of <- function(terms, behind, mapping) {
  rows <- order(match(terms$id, reported("terms")$id))
  terms <- terms[rows, ]
  behind <- behind[rows]
  stopifnot(all(diff(terms$p_adj) >= -1e-6 * terms$p_adj[-1]))
  terms$folded <- 0
  leaders <- integer(0)
  for (row in which(terms$p_adj < 0.05)) {
    jaccard <- vapply(behind[leaders], function(other) length(intersect(other, behind[[row]])) / length(union(other, behind[[row]])), 0)
    leader <- leaders[jaccard >= parameters$similarity][1]
    if (is.na(leader)) leaders <- c(leaders, row) else terms$folded[leader] <- terms$folded[leader] + 1
  }
  list("distinct-terms" = terms[leaders, ], terms = terms, "gene-mapping" = mapping)
}`;
