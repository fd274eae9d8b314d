# Follows tests.R, in a script that has set `test`.
source("analysis/stats/brunner-munzel.R")

test_groups <- function(u, w) {
  if (length(u) < 2 || length(w) < 2 || constant(c(u, w))) return(untested)
  if (test %in% c("auto", "safeguarded")) {
    sizes <- c(length(u), length(w))
    may_rank <- test == "auto" || choose(sum(sizes), sizes[1]) > 40
    may_pool <- min(sizes) >= 3 && (test == "auto" || max(sizes) <= 1.25 * min(sizes))
    # Such as a control that was set to 1, against which Welch's test is the one-sample t-test.
    is_fixed <- function(v, other) constant(v) && !constant(other) && ((v[1] %in% c(1, 100) && !v[1] %in% other) || looks_normal(other))
    by_ranks <- if (test == "safeguarded" && max(sizes) > 1.25 * min(sizes) && understates_variance(u, w)) "brunner-munzel" else "mann-whitney"
    test <- if (test == "safeguarded" && (is_fixed(u, w) || is_fixed(w, u))) "welch"
      else if (may_rank && (!looks_normal(u) || !looks_normal(w))) by_ranks
      else if (may_pool && isTRUE(var.test(w, u)$p.value >= 0.05)) "student"
      else "welch"
  }
  if (test == "mann-whitney") return(outcome(test, suppressWarnings(wilcox.test(w, u))))
  if (test == "brunner-munzel") return(brunner_munzel(u, w))
  if (constant(u) && constant(w)) untested else outcome(test, t.test(w, u, var.equal = test == "student"))
}
pooled <- function(u, w) ((length(u) - 1) * spread(u) + (length(w) - 1) * spread(w)) / (length(u) + length(w) - 2)
welch_margin <- function(u, w) {
  squared <- c(spread(u) / length(u), spread(w) / length(w))
  t_margin(sum(squared), sum(squared)^2 / sum(squared^2 / (c(length(u), length(w)) - 1)))
}
