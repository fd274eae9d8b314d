without_empty <- function(counts) counts[rowSums(counts) > 0, colSums(counts) > 0, drop = FALSE]
suits_chi_squared <- function(counts) {
  expected <- outer(rowSums(counts), colSums(counts)) / sum(counts)
  all(expected >= 1) && 5 * sum(expected < 5) <= length(expected)
}
# A table that Stars found too large for the exact test has no p there.
exact_p <- function(counts, stars) if (is.na(stars)) NA else fisher.test(counts, workspace = 2e7)$p.value
