source("analysis/shared/explore/symbol-choice.R")
source("analysis/shared/explore/square-table.R")
source("analysis/stats/correlation-test.R")

r <- suppressWarnings(cor(t(x), use = "pairwise.complete.obs", method = parameters$method))
tables <- list(matrix = square_table("symbol", r))
if (nrow(x) <= 200) {
  pairs <- combn(nrow(x), 2)
  tests <- t(apply(pairs, 2, function(pair) correlation_test(x[pair[1], ], x[pair[2], ], parameters$method)))
  tables$pairs <- data.frame(symbol_a = rownames(x)[pairs[1, ]], symbol_b = rownames(x)[pairs[2, ]], tests,
                             p_adj = adjust(tests[, "p"]))
}
tables
