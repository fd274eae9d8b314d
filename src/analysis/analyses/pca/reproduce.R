source("analysis/prepare/analysed-values.R")
source("analysis/stats/linalg/sign-of-largest.R")

x <- x[unlist(parameters$symbols), , drop = FALSE]
constant <- function(v) diff(range(v, na.rm = TRUE)) == 0
looks_normal <- function(v) length(v) < 3 || (length(v) <= 5000 && !constant(v) && shapiro.test(v)$p.value >= 0.05)
group_p <- function(v) {
  values <- lapply(groups, function(members) v[members])
  all_constant <- all(vapply(values, constant, TRUE))
  if (length(values) > 2) return(if (all_constant) NA else anova(lm(values ~ ind, stack(values)))$P[1])
  a <- values[[1]]; b <- values[[2]]
  if (min(lengths(values)) < 2 || constant(c(a, b))) return(NA)
  if (!looks_normal(a) || !looks_normal(b)) return(suppressWarnings(wilcox.test(b, a))$p.value)
  if (all_constant) return(NA)
  t.test(b, a, var.equal = min(lengths(values)) >= 3 && var.test(b, a)$p.value >= 0.05)$p.value
}
used <- complete.cases(x)
by_group <- length(groups) > 0 && parameters$use == "significant"
seen <- rowSums(!is.na(x)) >= max(3, ncol(x) / 2)
if (parameters$gaps == "auto" && !by_group && ncol(x) >= 4 && sum(seen) >= 50 && 2 * sum(used) < sum(seen)) used <- seen
if (by_group) {
  p <- apply(x[used, , drop = FALSE], 1, group_p)
  used[used] <- !is.na(p) & p < 0.05
}
# The symbols of a sheet are its own columns, each with its unit.
unit <- parameters$scaling == "unit-variance" || (parameters$scaling == "auto" && all(rownames(x) %in% names(meta)))
if (unit) used[used] <- !apply(x[used, , drop = FALSE], 1, constant)

values <- t(x[used, ])
if (unit) values <- base::scale(values)
missing <- is.na(values)
values[missing] <- colMeans(values, na.rm = TRUE)[col(values)[missing]]
# Regularised iterative PCA.
if (any(missing)) for (round in 1:20) {
  fit <- prcomp(values)
  noise <- sum(fit$sdev[-(1:2)]^2) / (min(ncol(values), nrow(values) - 1) - 2)
  predicted <- fit$x[, 1:2] %*% ((1 - noise / fit$sdev[1:2]^2) * t(fit$rotation[, 1:2]))
  values[missing] <- sweep(predicted, 2, fit$center, "+")[missing]
}
fit <- prcomp(values)
share <- fit$sdev^2 / sum(fit$sdev^2)
rank <- sum(fit$sdev^2 > 1e-23 * fit$sdev[1]^2)
plotted <- max(parameters$xComponent, parameters$yComponent)
wanted <- if (is.null(parameters$components)) which(cumsum(share) >= 0.9)[1] else parameters$components
shown <- seq_len(max(2, plotted, min(rank, wanted)))
signs <- apply(fit$rotation[, shown], 2, sign_of_largest)
loaded <- seq_len(min(rank, length(shown), max(plotted, parameters$loadings)))
loadings <- matrix(NA_real_, nrow(x), length(loaded), dimnames = list(NULL, paste0("PC", loaded)))
loadings[used, ] <- sweep(fit$rotation[, loaded, drop = FALSE], 2, signs[loaded], "*")
list(
  scores = data.frame(sample = meta$Sample_ID, sweep(fit$x[, shown], 2, signs, "*")),
  variance = data.frame(component = paste0("PC", shown), variance = fit$sdev[shown]^2,
                        percent = 100 * share[shown], cumulative_percent = 100 * cumsum(share)[shown]),
  loadings = data.frame(symbol = rownames(x), loadings)
)
