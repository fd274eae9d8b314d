source("analysis/prepare/r/median-ratios.R")
loadings <- median_ratios(x, scale == "log2")
x <- if (scale == "log2") sweep(x, 2, loadings) else sweep(x, 2, 2^loadings, "/")
