# Defines `correlation_test(u, v, method)`, which gives n, r and p. `lost_df` went to other terms.
correlation_test <- function(u, v, method, lost_df = 0) {
  whole <- !is.na(u + v)
  u <- u[whole]; v <- v[whole]; n <- length(u)
  if (n - lost_df < 3 || diff(range(u)) == 0 || diff(range(v)) == 0) return(c(n = n, r = NA, p = NA))
  exact <- method == "spearman" && n <= 9 && !anyDuplicated(u) && !anyDuplicated(v)
  result <- cor.test(u, v, method = method, exact = exact)
  r <- unname(result$estimate)
  df <- n - 2 - lost_df
  if (lost_df > 0) result$p.value <- 2 * pt(-abs(r) * sqrt(df / (1 - r^2)), df)
  # The p of a perfect correlation is 0; what cor.test prints for it is rounding error.
  c(n = n, r = r, p = if (!exact && abs(r) > 1 - 1e-14) 0 else result$p.value)
}
adjust <- function(p) p.adjust(p, c(bh = "BH", bonferroni = "bonferroni", none = "none")[[parameters$correct]])
