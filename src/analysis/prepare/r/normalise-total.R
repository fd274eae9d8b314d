if (scale == "log2") x <- 2^x
sizes <- colSums(x, na.rm = TRUE)
source("analysis/prepare/r/divide-by-sizes.R")
