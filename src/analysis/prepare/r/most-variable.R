source("analysis/prepare/r/share-of.R")
variances <- signif(apply(x, 1, var, na.rm = TRUE), 10)
least <- sort(variances, decreasing = TRUE)[share_of(steps$mostVariable, sum(!is.na(variances)))]
x <- x[which(variances >= least), , drop = FALSE]
