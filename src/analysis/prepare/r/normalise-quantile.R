x <- limma::normalizeQuantiles(x, ties = TRUE)
if (scale == "counts") scale <- "linear"
