# What the comparison and the one-sample test share.
source("analysis/results/testing.R")

# Two values cannot be checked and pass; constant values, and more than Shapiro-Wilk's 5,000, fail.
looks_normal <- function(v) length(v) < 3 || (length(v) <= 5000 && !constant(v) && shapiro.test(v)$p.value >= 0.05)
untested <- list(test = "none", statistic = NA_real_, p = NA_real_, df = NA_real_)
# t.test stops at values that are constant but for rounding.
outcome <- function(name, result) tryCatch(
  list(test = name, statistic = unname(result$statistic), p = result$p.value, df = c(unname(result$parameter), NA_real_)[1]),
  error = function(e) untested)
# Differences are rounded to 10 digits so that 0.3 - 0.1 ties with 0.5 - 0.3.
test_differences <- function(exact, test, name) {
  d <- signif(exact, 10)
  if (length(d) < 2 || all(d == 0)) return(untested)
  # Fewer than 6 differences cannot give a rank test a p below 0.05.
  may_rank <- test == "auto" || (test == "safeguarded" && sum(d != 0) >= 6)
  if (test == "mann-whitney" || (may_rank && !looks_normal(d))) return(outcome("wilcoxon", suppressWarnings(wilcox.test(d))))
  if (constant(d)) untested else outcome(name, t.test(exact))
}
estimate <- function(name, value, margin) setNames(list(value, value - margin, value + margin), paste0(name, c("", "_lower", "_upper")))
t_margin <- function(squared, df) if (isTRUE(squared > 0 && df > 0)) qt(0.975, df) * sqrt(squared) else NA_real_
# Hedges and Olkin (1985): the exact small-sample factor, and the large-sample interval.
hedges <- function(difference, variance, df, sizes) {
  g <- if (isTRUE(df >= 2 && variance > 1e-20 * difference^2))
    exp(lgamma(df / 2) - lgamma((df - 1) / 2)) / sqrt(df / 2) * difference / sqrt(variance) else NA_real_
  estimate("hedges_g", g, qnorm(0.975) * sqrt(sum(1 / sizes) + g^2 / (2 * sum(sizes))))
}
spread <- function(v) if (length(v) < 2) NA_real_ else var(v)
margin_of_mean <- function(d) if (isTRUE(spread(d) > 1e-20 * mean(d)^2)) t_margin(var(d) / length(d), length(d) - 1) else NA_real_
each_row <- function(values, f) {
  rows <- lapply(seq_len(nrow(values)), function(row) f(values[row, ]))
  data.frame(symbol = rownames(values), lapply(setNames(nm = names(rows[[1]])), function(key) unlist(lapply(rows, "[[", key), use.names = FALSE)))
}
