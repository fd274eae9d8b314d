source("analysis/shared/two-groups/comparison.R")

gap <- comparison$mean_b - comparison$mean_a
if (scale == "linear" && test == "moderated") gap <- log2(comparison$mean_b / comparison$mean_a)
comparison$sd <- with(comparison, sqrt(((n_a - 1) * sd_a^2 + (n_b - 1) * sd_b^2 + n_a * n_b * gap^2 / (n_a + n_b)) / (n_a + n_b - 1)))
unsteadiness <- comparison$sd
if (scale == "linear" && test != "moderated") unsteadiness <- with(comparison, sd * (n_a + n_b) / (n_a * mean_a + n_b * mean_b))
rows <- with(comparison, which(signif(abs(log2_fc), 10) < parameters$mostChange & signif(p, 10) > parameters$leastP & signif(sd, 10) > parameters$leastSd))
rows <- rows[order(signif(unsteadiness[rows], 10))]
passes <- if (length(rows) > 0) "yes" else "no"
if (length(rows) == 0) {
  misses <- with(comparison, pmax(1, abs(log2_fc) / parameters$mostChange) * pmax(1, parameters$leastP / p) * pmax(1, parameters$leastSd / sd))
  rows <- head(intersect(order(signif(misses, 10)), which(is.finite(misses))), 10)
}
list(housekeeping = cbind(comparison[rows, ], passes = rep(passes, length(rows))))
