x <- limma::normalizeQuantiles(x, ties = TRUE)
