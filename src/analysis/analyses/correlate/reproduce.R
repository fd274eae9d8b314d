source("analysis/prepare/analysed-values.R")
source("analysis/stats/correlation-test.R")

target <- if (parameters$symbol != "") x[parameters$symbol, ] else as.numeric(meta[[parameters$column]])
others <- x[rownames(x) != parameters$symbol, , drop = FALSE]
table <- data.frame(symbol = rownames(others), t(apply(others, 1, correlation_test, target, parameters$method)))
list(correlations = cbind(table, p_adj = adjust(table$p)))
