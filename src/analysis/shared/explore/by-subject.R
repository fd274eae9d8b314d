# Defines `by_subject(values, meta)`: the `$x` with a column for each subject, and how to take the model's terms out of a row.
source("analysis/shared/model/model.R")

by_subject <- function(values, meta) {
  units <- if (exists("models")) model_units(values, meta, list(), "log2", models[[1]]) else list(x = values)
  if (is.null(units$terms)) return(list(x = units$x, method = parameters$method, df = 0, without_terms = identity))
  design <- cbind(1, units$terms)
  list(x = units$x, method = "pearson", df = qr(design)$rank - 1, without_terms = function(v) {
    seen <- !is.na(v)
    if (!any(seen)) return(v)
    if (parameters$method == "spearman") v[seen] <- rank(v[seen])
    fit <- least_squares(v, design, rep(1, length(v)))
    replace(v, seen, mean(v[seen]) + if (isTRUE(fit$variance > 0)) fit$residuals else 0)
  })
}
