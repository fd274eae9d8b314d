# Symbols that at least three and half of one group show, and the other never does.
well_seen <- function(seen, size) seen >= max(min(3, size), size / 2)

# The share of the samples `own` that lose a symbol, by its mean in the samples `other`.
loss_curve <- function(values, own, other) {
  values <- values[sampled_rows(values, 5000), , drop = FALSE]
  lost <- rowSums(is.na(values[, own, drop = FALSE]))
  level <- rowMeans(values[, other, drop = FALSE], na.rm = TRUE)
  rows <- which(lost < length(own) & well_seen(rowSums(!is.na(values[, other, drop = FALSE])), length(other)))
  if (length(rows) < 40) return(NULL)
  rows <- rows[order(signif(level[rows], 10))]
  bins <- min(20, floor(length(rows) / 20))
  bin <- rep(seq_len(bins), diff(floor(0:bins * length(rows) / bins)))
  shares <- (tapply(lost[rows], bin, sum) + 0.5) / (tabulate(bin) * length(own) + 1)
  list(x = unname(c(min(values, na.rm = TRUE), tapply(level[rows], bin, mean))), y = unname(c(1, rev(cummax(rev(shares))))))
}

test_absent <- function(table, values, sides, prior) {
  for (lacking in 1:2) {
    absent <- sides[[lacking]]
    present <- sides[[3 - lacking]]
    curve <- if (!is.null(prior)) loss_curve(values, absent, present)
    counts <- rowSums(!is.na(values[, present, drop = FALSE]))
    for (row in which(rowSums(!is.na(values[, absent, drop = FALSE])) == 0 & well_seen(counts, length(present)))) {
      v <- na.omit(values[row, present])
      lost <- length(present) - length(v)
      if (is.null(curve)) {
        p <- fisher.test(rbind(c(length(v), lost), c(0, length(absent))))$p.value
        limit <- min(v)
      } else {
        share <- (length(v) - 1) / (length(v) - 1 + prior$df.prior)
        sd <- sqrt((share * var(v) + (1 - share) * prior$var.prior) * (1 + 1 / length(v)))
        z <- seq(-8, 8, 0.25)
        usual <- approx(curve, xout = mean(v) + sd * z, rule = 2, ties = "ordered")$y
        loss <- pmax(usual, (lost + 4 * usual) / (length(present) + 4))
        p <- min(1, 2 * weighted.mean(loss^length(absent), dnorm(z)))
        around <- which(curve$y < 0.5)[1] - 0:1
        limit <- if (anyNA(around)) Inf else approx(curve$y[around], curve$x[around], 0.5)$y
        if (limit >= mean(v)) limit <- if (p < 0.05) min(v) else NA
      }
      sign <- c(1, -1)[lacking]
      difference <- sign * max(0, mean(v) - limit)
      fold <- if (logged) difference else if (isTRUE(limit > 0)) sign * log2(mean(v) / limit) else NA
      table[row, paste0(c("n_", "mean_", "sd_"), c("b", "a")[lacking])] <- list(length(v), mean(v), sqrt(var(v)))
      table[row, c("test", "p", "difference", "log2_fc")] <- list(if (is.null(curve)) "fisher" else "absence", p, difference, fold)
    }
  }
  table
}
