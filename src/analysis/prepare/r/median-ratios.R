# Each sample's loading in log2 units, from the complete symbols, or the 100 most complete.
median_ratios <- function(x, logged, plain = FALSE) {
  if (!logged || min(x, na.rm = TRUE) == 0) x[which(x <= 0)] <- NA
  if (!logged) x <- log2(x)
  seen <- rowSums(!is.na(x))
  x <- x[seen >= max(1, sort(seen, decreasing = TRUE)[min(100, length(seen))]), , drop = FALSE]
  loadings <- numeric(ncol(x))
  for (round in seq_len(if (anyNA(x)) 10 else 1)) {
    centres <- if (plain) 0 else rowMeans(sweep(x, 2, loadings), na.rm = TRUE)
    loadings <- apply(x - centres, 2, median, na.rm = TRUE)
    loadings <- loadings - mean(loadings, na.rm = TRUE)
  }
  replace(loadings, is.na(loadings), 0)
}
