source("analysis/stats/correlation-test.R")
source("analysis/shared/model/slopes.R")

model <- if (exists("models")) models[[1]]
if (!identical(model$method, "moderated")) {
  source("analysis/prepare/analysed-values.R")
}
target <- if (parameters$symbol != "") x[parameters$symbol, ] else as.numeric(meta[[parameters$column]])
units <- if (is.null(model)) list(x = x, predictor = target) else model_units(x, meta, list(), scale, model, unname(target))
if (is.null(model) || model$method == "plain") {
  table <- data.frame(symbol = rownames(x), t(apply(units$x, 1, correlation_test, units$predictor, parameters$method)))
} else {
  if (parameters$method == "spearman") {
    units$x[] <- t(apply(units$x, 1, rank, na.last = "keep"))
    units$question[, 1] <- rank(units$predictor)
  }
  table <- test_slopes(units, model)
}
table <- table[table$symbol != parameters$symbol, ]
list(correlations = cbind(table, p_adj = adjust(table$p)))
