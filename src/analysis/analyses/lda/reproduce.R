source("analysis/prepare/analysed-values.R")
source("analysis/shared/explore/largest.R")

asked <- x[unlist(parameters$symbols), , drop = FALSE]
complete <- which(complete.cases(asked))
x <- asked[complete, , drop = FALSE]
k <- length(groups)
group <- integer(ncol(x))
for (index in seq_len(k)) group[groups[[index]]] <- index
priors <- tabulate(group) / length(group)

fit <- function(training) {
  y <- x[, training, drop = FALSE]; g <- group[training]; df <- length(g) - k
  means <- t(rowsum(t(y), g) / tabulate(g))
  residuals <- y - means[, g, drop = FALSE]
  within <- rowSums(residuals^2) / df
  f <- drop((means - rowMeans(y))^2 %*% tabulate(g)) / (k - 1) / within
  f[rowSums(y != y[, match(g, g), drop = FALSE]) == 0] <- NA
  chosen <- indexes_of_largest(f + 1, parameters$top)
  p <- length(chosen); sd <- sqrt(within[chosen])
  centre <- drop(means[chosen, , drop = FALSE] %*% priors)
  m <- (means[chosen, , drop = FALSE] - centre) / sd
  # The within-group correlation is u diag(d^2) t(u), so its shrunken inverse needs no symbol-by-symbol matrix.
  parts <- svd(residuals[chosen, , drop = FALSE] / sd / sqrt(df), nv = 0)
  s <- parameters$shrinkage
  if (is.null(s)) {
    above <- (1 - 2 / p) * sum(parts$d^4) + p^2; below <- (df + 1 - 2 / p) * (sum(parts$d^4) - p)
    s <- if (p > 1 && above < below) above / below else 1
  }
  inside <- crossprod(parts$u, m)
  w <- parts$u %*% (inside / ((1 - s) * parts$d^2 + s))
  if (p > ncol(parts$u)) w <- w + (m - parts$u %*% inside) / s
  list(f = f, chosen = chosen, m = m, w = w, z = (x[chosen, , drop = FALSE] - centre) / sd)
}

# The folds were dealt at random, so they are taken from Stars' table.
fold <- as.integer(reported("samples")$fold)
projected <- probabilities <- matrix(NA_real_, length(group), k)
times_chosen <- integer(nrow(x))
for (held in split(seq_along(fold), fold)) {
  model <- fit(-held)
  times_chosen[model$chosen] <- times_chosen[model$chosen] + 1
  projected[held, ] <- crossprod(model$z[, held, drop = FALSE], model$w)
  scores <- t(crossprod(model$w, model$z[, held, drop = FALSE]) + log(priors) - colSums(model$w * model$m) / 2)
  odds <- exp(scores - apply(scores, 1, max))
  probabilities[held, ] <- odds / rowSums(odds)
}
predicted <- apply(probabilities, 1, which.max)

model <- fit(seq_along(group))
separation <- eigen(crossprod(model$w, model$m) * tcrossprod(sqrt(priors)), symmetric = TRUE)
axes <- which(separation$values[-k] > 1e-8 * separation$values[1])
mixes <- separation$vectors[, axes, drop = FALSE]
mixes <- sweep(mixes * sqrt(priors), 2, ifelse(mixes[1, ] > 0, -1, 1) / sqrt(separation$values[axes]), "*")
weights <- model$w %*% mixes
colnames(weights) <- paste0("LD", axes)
held_out <- projected %*% mixes
colnames(held_out) <- paste0("held_out_LD", axes)

n <- c(tabulate(group), length(group))
correct <- c(tabulate(group[predicted == group], k), sum(predicted == group))
candidate <- match(seq_len(nrow(asked)), complete)
list(
  samples = data.frame(sample = meta$Sample_ID, group = names(groups)[group], fold = fold,
                       predicted = names(groups)[predicted], probability = apply(probabilities, 1, max),
                       crossprod(model$z, weights), held_out),
  accuracy = data.frame(group = c(names(groups), "All samples"), n = n, correct = correct, accuracy = correct / n),
  symbols = data.frame(symbol = rownames(asked), f = unname(model$f)[candidate], folds = times_chosen[candidate],
                       weights[match(candidate, model$chosen), , drop = FALSE])
)
