source("analysis/results/testing.R")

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
}
