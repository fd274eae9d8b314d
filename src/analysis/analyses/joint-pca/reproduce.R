source("analysis/stats/linalg/sign-of-largest.R")
source("analysis/shared/multi-data/all-types.R")
source("analysis/shared/multi-data/shared-values.R")

blocks <- lapply(values, function(block) {
  block <- block[complete.cases(block), , drop = FALSE]
  block <- block - rowMeans(block)
  block / sqrt(sum(block^2))
})
fit <- prcomp(t(do.call(rbind, blocks)))
shown <- seq_len(min(parameters$components, sum(fit$sdev^2 > 1e-23 * fit$sdev[1]^2)))
percent <- 100 * fit$sdev[shown]^2 / sum(fit$sdev^2)
parts <- t(rowsum(fit$rotation[, shown]^2, rep(seq_along(blocks), vapply(blocks, nrow, 0)))) * percent
colnames(parts) <- paste0("percent_", seq_along(blocks))
signs <- apply(fit$rotation[, shown], 2, sign_of_largest)
list(
  scores = data.frame(sample = shared, sweep(fit$x[, shown], 2, signs, "*")),
  loadings = data.frame(symbol = unlist(lapply(blocks, rownames)), sweep(fit$rotation[, shown], 2, signs, "*"), row.names = NULL),
  variance = data.frame(component = paste0("PC", shown), percent = percent, parts)
)
