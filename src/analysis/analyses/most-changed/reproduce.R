source("analysis/shared/two-groups/comparison.R")

largest <- function(sign, direction) {
  size <- signif(sign * comparison$log2_fc, 10)
  rows <- which(size > 1e-12 & comparison$p_adj < if (parameters$onlySignificant) 0.05 else Inf)
  rows <- head(rows[order(-size[rows])], parameters$count)
  cbind(comparison[rows, ], direction = rep(direction, length(rows)), rank = seq_along(rows))
}
list("most-changed" = rbind(largest(1, "up"), largest(-1, "down")))
