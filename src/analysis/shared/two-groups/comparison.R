# Sets `comparison`, a data frame with a row for every symbol.
source("analysis/shared/two-groups/tests.R")
source("analysis/prepare/scale-counts.R")

paired <- parameters$paired
adjusted <- nzchar(parameters$adjust)
test <- if (parameters$test != "recommended") parameters$test else if (scale == "counts" || adjusted) "moderated" else "auto"
# A sample with a blank in a column that the analysis needs is left out.
filled <- rep(TRUE, ncol(x))
for (name in c(if (adjusted) parameters$adjust, if (paired) "Subject_title")) filled <- filled & meta[[name]] != ""
groups <- lapply(groups, function(members) match(members[filled[members]], which(filled)))
x <- x[, filled, drop = FALSE]
meta <- meta[filled, , drop = FALSE]
a <- groups[[1]]
b <- groups[[2]]
if (paired) {
  both <- intersect(meta$Subject_title[a], meta$Subject_title[b])
  a <- a[match(both, meta$Subject_title[a])]
  b <- b[match(both, meta$Subject_title[b])]
}
source("analysis/shared/two-groups/group-tests.R")
each_symbol <- function(values, f) each_row(values, function(v) {
  keep <- if (paired) rep(list(!is.na(v[a] + v[b])), 2) else list(!is.na(v[a]), !is.na(v[b]))
  u <- v[a][keep[[1]]]
  w <- v[b][keep[[2]]]
  g <- if (paired) hedges(mean(w - u), spread(w - u), length(u) - 1, length(u))
    else hedges(mean(w) - mean(u), pooled(u, w), length(u) + length(w) - 2, c(length(u), length(w)))
  c(list(n_a = length(u), n_b = length(w), mean_a = mean(u), mean_b = mean(w), sd_a = sqrt(spread(u)), sd_b = sqrt(spread(w))), g, f(u, w))
})
# The log2 ratio of the means, with its interval by the delta method.
log_ratio <- function(u, w) {
  positive <- function(v) isTRUE(mean(v) > 1e-14 * max(0, sqrt(spread(v)), na.rm = TRUE))
  if (!positive(u) || !positive(w)) return(estimate("log2_fc", NA_real_, NA))
  relative <- list(u / mean(u), w / mean(w))
  margin <- if (!paired) welch_margin(relative[[1]], relative[[2]])
    else if (isTRUE(spread(relative[[2]] - relative[[1]]) > 1e-12 * sum(sapply(relative, spread))))
      t_margin(var(relative[[2]] - relative[[1]]) / length(u), length(u) - 1) else NA
  estimate("log2_fc", log2(mean(w) / mean(u)), margin / log(2))
}
classical <- function() {
  source("analysis/prepare/log-cpm.R")
  each_symbol(x, function(u, w) {
    result <- if (paired) test_differences(w - u, test, "paired-t") else test_groups(u, w)
    margin <- if (paired) margin_of_mean(w - u)
      else if (result$test == "student") t_margin(pooled(u, w) * (1 / length(u) + 1 / length(w)), result$df)
      else welch_margin(u, w)
    c(result, estimate("difference", mean(w) - mean(u), margin),
      if (scale == "log2") estimate("log2_fc", mean(w) - mean(u), margin) else log_ratio(u, w))
  })
}

# Batches numbered 1, 2, 3 are categories; ages are a slope.
covariate <- function(text) {
  values <- type.convert(text, as.is = TRUE, na.strings = character())
  measured <- is.double(values) || (is.integer(values) && length(unique(values)) > 6)
  if (parameters$adjustAs == "slope" || (parameters$adjustAs == "auto" && measured)) values else factor(values)
}
moderated <- function() {
  samples <- c(a, b)
  terms <- data.frame(group = rep(0:1, c(length(a), length(b))))
  if (paired) terms$subject <- meta$Subject_title[samples]
  if (adjusted) terms$covariate <- covariate(meta[[parameters$adjust]][samples])
  design <- model.matrix(~., terms)
  if (scale == "linear") x <- log2(ifelse(x > 0, x, NA))
  if (scale == "counts") {
    scaled <- scale_counts(x[, samples, drop = FALSE], list(a, b))
    y <- limma::voom(scaled$counts, design)
    rows <- scaled$rows
    x[] <- NA_real_
    x[rows, samples] <- y$E
  } else {
    rows <- which(rowSums(!is.na(x[, a, drop = FALSE])) >= 2 & rowSums(!is.na(x[, b, drop = FALSE])) >= 2)
    y <- x[rows, samples, drop = FALSE]
  }
  fit <- suppressWarnings(limma::eBayes(limma::lmFit(y, design)))
  table <- each_symbol(x, function(u, w) c(untested, estimate("difference", NA_real_, NA), estimate("log2_fc", NA_real_, NA)))
  change <- fit$coefficients[, 2]
  margin <- qt(0.975, fit$df.total) * fit$stdev.unscaled[, 2] * sqrt(fit$s2.post)
  for (name in c("difference", "log2_fc"))
    table[rows, paste0(name, c("", "_lower", "_upper"))] <- list(change, change - margin, change + margin)
  table[rows, c("test", "statistic", "p", "df")] <- list("moderated", fit$t[, 2], fit$p.value[, 2], fit$df.total)
  # Linear values were tested as logarithms, so their means are geometric.
  if (scale == "linear") table[c("mean_a", "mean_b")] <- 2^table[c("mean_a", "mean_b")]
  table
}
comparison <- if (test == "moderated") moderated() else classical()
comparison$p_adj <- correct(comparison$p)
