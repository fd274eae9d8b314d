source("analysis/shared/explore/by-subject.R")
units <- local({
  source("analysis/prepare/analysed-values.R")
  by_subject(x, meta)
})
x <- units$x
scale <- "log2"
source("analysis/shared/explore/symbol-choice.R")
source("analysis/shared/explore/square-table.R")
source("analysis/stats/correlation-test.R")

x[] <- t(apply(x, 1, units$without_terms))
r <- suppressWarnings(cor(t(x), use = "pairwise.complete.obs", method = units$method))
tables <- list(matrix = square_table("symbol", r))
if (nrow(x) <= 200) {
  pairs <- combn(nrow(x), 2)
  tests <- t(apply(pairs, 2, function(pair) correlation_test(x[pair[1], ], x[pair[2], ], units$method, units$df)))
  tables$pairs <- data.frame(symbol_a = rownames(x)[pairs[1, ]], symbol_b = rownames(x)[pairs[2, ]], tests,
                             p_adj = adjust(tests[, "p"]))
}
tables
