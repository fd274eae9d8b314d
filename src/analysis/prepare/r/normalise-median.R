medians <- apply(x, 2, median, na.rm = TRUE)
x <- if (scale == "log2") sweep(x, 2, medians - mean(medians)) else sweep(x, 2, medians / exp(mean(log(medians))), "/")
