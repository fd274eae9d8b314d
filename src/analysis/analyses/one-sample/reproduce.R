source("analysis/shared/two-groups/tests.R")
source("analysis/shared/model/model.R")

model <- models[[1]]
test <- if (model$test == "signed-rank") "mann-whitney" else model$test
table <- each_row(model_units(x, meta, groups, scale, model)$x, function(v) {
  v <- v[!is.na(v)]
  d <- v - parameters$reference
  c(list(n = length(v), mean = mean(v), sd = sqrt(spread(v))), test_differences(d, test, "one-sample-t"),
    estimate("difference", mean(d), margin_of_mean(d)), hedges(mean(d), spread(d), length(d) - 1, length(d)))
})
if (test == "moderated") {
  rows <- which(table$n >= 2)
  table[rows, ] <- within(table[rows, ], {
    found <- moderate(sd^2, n - 1)
    df <- found$df
    statistic <- difference / sqrt(found$variance / n)
    p <- 2 * pt(-abs(statistic), df)
    difference_lower <- difference - qt(0.975, df) * sqrt(found$variance / n)
    difference_upper <- 2 * difference - difference_lower
    test <- "moderated"
    rm(found)
  })
}
list("one-sample" = cbind(table, p_adj = correct(table$p)))
