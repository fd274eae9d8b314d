# Sets `values`: each type's analysed values, in the samples that all have.
shared <- Reduce(intersect, lapply(types, function(type) colnames(type$x)))
values <- lapply(types, function(type) with(type, {
  source("analysis/prepare/analysed-values.R")
  x[, shared, drop = FALSE]
}))
