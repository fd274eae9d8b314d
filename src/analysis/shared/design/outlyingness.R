# Defines `outlyingness(x, groups, scale)`.
outlyingness <- function(x, groups, scale) {
  x <- x[seq(1, nrow(x), ceiling(nrow(x) / max(100, floor(20000 / ncol(x))))), , drop = FALSE]
  positive <- rowSums(x <= 0, na.rm = TRUE) == 0
  if (scale == "linear") x[positive, ] <- log2(x[positive, ])
  if (scale == "counts") x <- log2(x[which(rowMeans(x) >= 10), , drop = FALSE] + 0.5)
  if (nrow(x) < 20) return(rep(NA_real_, ncol(x)))
  if (scale == "counts") x <- sweep(x, 2, apply(x - apply(x, 1, median), 2, median))
  group <- integer(ncol(x))
  for (index in seq_along(groups)) group[groups[[index]]] <- index
  for (members in split(seq_along(group), group)) {
    values <- x[, members, drop = FALSE]
    x[, members] <- abs(values - ifelse(rowSums(!is.na(values)) < 3, NA, apply(values, 1, median, na.rm = TRUE)))
  }
  x <- x[rowSums(x, na.rm = TRUE) > 1e-9, , drop = FALSE]
  distances <- ifelse(colSums(!is.na(x)) >= 20, colMeans(x / rowMeans(x, na.rm = TRUE), na.rm = TRUE), NA_real_)
  typical <- median(distances, na.rm = TRUE)
  distances / if (sum(!is.na(distances)) >= 5 && typical > 0) typical else NA
}
