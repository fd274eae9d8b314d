# Defines `with_range_tests(pairs)`, which adds `q`, `p` and the limits to rows with `diff`, `se`, `k` and `df`.
# ptukey is coarse at few degrees of freedom, and qtukey everywhere, so the scale is integrated out here.
range_tail <- function(q, k, df) {
  given_scale <- function(s) ptukey(q * s, k, Inf, lower.tail = FALSE) * dchisq(df * s^2, df) * 2 * df * s
  ends <- sqrt(qchisq(c(1e-15, 1 - 1e-15), df) / df)
  ends[2] <- min(ends[2], 20 / q)
  if (ends[2] <= ends[1]) 0 else integrate(given_scale, ends[1], ends[2], rel.tol = 1e-9, abs.tol = 1e-11)$value
}
range_limits <- function(k, df) {
  limit <- function(df) uniroot(function(q) range_tail(q, k, df) - 0.05, c(2, 150), tol = 1e-11)$root
  distinct <- unique(df)
  if (length(distinct) <= 200) return(vapply(distinct, limit, 0)[match(df, distinct)])
  # The limit is smooth in 1 / df.
  inverse <- seq(1 / max(df), 1 / min(df), length.out = 200)
  exp(splinefun(inverse, log(vapply(1 / inverse, limit, 0)))(1 / df))
}
with_range_tests <- function(pairs) {
  pairs$q <- abs(pairs$diff) / pairs$se * sqrt(2)
  pairs$p <- margin <- NA_real_ * pairs$q
  coarse <- which(pairs$df < 20 | pairs$df > 2000 | pairs$k > 10)
  fine <- setdiff(which(!is.na(pairs$q)), coarse)
  pairs$p[fine] <- ptukey(pairs$q[fine], pairs$k[fine], pairs$df[fine], lower.tail = FALSE)
  pairs$p[coarse] <- vapply(coarse, function(row) range_tail(pairs$q[row], pairs$k[row], pairs$df[row]), 0)
  for (k in unique(na.omit(pairs$k))) {
    rows <- which(pairs$k == k)
    margin[rows] <- range_limits(k, pairs$df[rows]) * pairs$se[rows] / sqrt(2)
  }
  cbind(pairs, lower = pairs$diff - margin, upper = pairs$diff + margin)
}
