# analysed-values.R, for a script that has `scale_counts` already.
kept <- rep(TRUE, nrow(x))
if (scale == "counts") {
  scaled <- scale_counts(x, groups)
  log_cpm <- edgeR::cpm(scaled$counts, log = TRUE)
  # Zero counts have one value in every library, but for rounding that rank tests must not see.
  zero <- scaled$counts$counts == 0
  log_cpm[zero] <- log_cpm[zero][1]
  kept <- seq_len(nrow(x)) %in% scaled$rows
  x[] <- NA_real_
  x[kept, ] <- log_cpm
  scale <- "log2"
}
