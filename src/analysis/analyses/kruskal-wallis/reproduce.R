source("analysis/shared/several-groups/one-way.R")

testable <- function(v, group) nlevels(group) >= 2 && length(v) > nlevels(group) && !constant(v)
keys <- c("h", "p", "df", "epsilon_squared")
tables <- list("kruskal-wallis" = by_symbol(testable, keys, centre = "median", function(v, group) {
  # Ranked first, because kruskal.test counts values that agree to 15 digits as ties but ranks them apart.
  fit <- kruskal.test(rank(v), group)
  c(fit$statistic, fit$p.value, fit$parameter, fit$statistic / (length(v) - 1))
}))
if (parameters$dunn) tables$dunn <- by_pair(testable, c("diff", "z", "p", "p_unadjusted"), function(v, group, a, b) {
  means <- tapply(rank(v), group, mean)
  n <- c(table(group))
  z <- (means[b] - means[a]) / sqrt(var(rank(v)) * (1 / n[a] + 1 / n[b]))
  p <- 2 * pnorm(-abs(z))
  cbind(means[b] - means[a], z, p.adjust(p, "bonferroni"), p)
})
tables
