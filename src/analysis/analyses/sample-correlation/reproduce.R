source("analysis/prepare/analysed-values.R")
source("analysis/shared/explore/square-table.R")

r <- suppressWarnings(cor(x[unlist(parameters$symbols), ], use = "pairwise.complete.obs", method = parameters$method))
dimnames(r) <- list(meta$Sample_ID, meta$Sample_ID)
others <- r
diag(others) <- NA
highest <- apply(others, 1, function(v) if (all(is.na(v))) NA else max(v, na.rm = TRUE))
nearest <- vapply(seq_along(highest), function(i) which(others[i, ] >= highest[i] - 1e-12)[1], 1L)
list(
  matrix = square_table("sample", r),
  samples = data.frame(sample = meta$Sample_ID, median_r = apply(others, 1, median, na.rm = TRUE),
                       nearest = meta$Sample_ID[nearest], nearest_r = highest)
)
