# Defines `scale_counts(counts, groups)`, which gives edgeR's scaled `$counts` and the `$rows` that were kept.
source("analysis/prepare/r/median-ratios.R")
scale_counts <- function(counts, groups, method = get("steps", parent.frame())$normalise) {
  rows <- which(complete.cases(counts))
  # The filter depends on the groups, which may overlap, only through the size of the smallest.
  smallest <- rep(1, min(ncol(counts), lengths(groups)))
  rows <- rows[edgeR::filterByExpr(counts[rows, , drop = FALSE], group = smallest)]
  scaled <- edgeR::DGEList(counts[rows, , drop = FALSE])
  if (is.null(method) || method == "tmm") scaled <- edgeR::calcNormFactors(scaled)
  if (any(method %in% c("median", "median-ratio"))) {
    totals <- scaled$samples$lib.size
    scaled$samples$norm.factors <- 2^(mean(log2(totals)) + median_ratios(scaled$counts, FALSE, method == "median")) / totals
  }
  list(counts = scaled, rows = rows)
}
