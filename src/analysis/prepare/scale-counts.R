# Defines `scale_counts(counts, groups)`, which gives edgeR's scaled `$counts` and the `$rows` that were kept.
scale_counts <- function(counts, groups) {
  rows <- which(complete.cases(counts))
  # The filter depends on the groups, which may overlap, only through the size of the smallest.
  smallest <- rep(1, min(ncol(counts), lengths(groups)))
  rows <- rows[edgeR::filterByExpr(counts[rows, , drop = FALSE], group = smallest)]
  list(counts = edgeR::calcNormFactors(edgeR::DGEList(counts[rows, , drop = FALSE])), rows = rows)
}
