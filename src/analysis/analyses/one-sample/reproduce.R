source("analysis/shared/two-groups/tests.R")
source("analysis/prepare/analysed-values.R")

test <- if (parameters$test == "signed-rank") "mann-whitney" else parameters$test
table <- each_row(x, function(v) {
  v <- v[!is.na(v)]
  d <- v - parameters$reference
  c(list(n = length(v), mean = mean(v), sd = sqrt(spread(v))), test_differences(d, test, "one-sample-t"),
    estimate("difference", mean(d), margin_of_mean(d)), hedges(mean(d), spread(d), length(d) - 1, length(d)))
})
list("one-sample" = cbind(table, p_adj = correct(table$p)))
