if (scale == "log2") x <- 2^x
complete <- x[complete.cases(x), , drop = FALSE]
sizes <- colSums(complete) * edgeR::calcNormFactors(complete)
source("analysis/prepare/r/divide-by-sizes.R")
