# Leaves the chosen symbols in `x`, and all in `every`.
source("analysis/prepare/analysed-values.R")
source("analysis/shared/explore/largest.R")

every <- x
chosen <- unlist(parameters$symbols)
if (length(chosen) == 0) {
  variances <- apply(x, 1, function(v) if (sum(!is.na(v)) >= max(2, length(v) / 2)) var(v, na.rm = TRUE) else 0)
  chosen <- indexes_of_largest(variances, parameters$top)
}
x <- x[chosen, , drop = FALSE]
