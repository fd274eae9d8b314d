groups <- list()
source("analysis/prepare/analysed-values.R")
x <- x[kept, , drop = FALSE]
