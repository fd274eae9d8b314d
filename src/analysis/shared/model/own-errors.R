# Errors that do not pool the classes' variances. The columns of `directions` are orthonormal, and `fit` is from `least_squares`.
# Gives what stands for the residual variance, and both degrees of freedom; NA where the pooled variance has to do.
own_error <- function(fit, directions, subject, class) {
  basis <- qr.Q(fit$qr)[, seq_len(fit$rank), drop = FALSE]
  subjects <- Filter(function(own) sum(directions[own, ]^2) >= 1e-12, split(seq_along(subject), subject))
  share <- sapply(subjects, function(own) sum(directions[own, ]^2))
  freedom <- 1 - sapply(subjects, function(own) sum(crossprod(basis[own, , drop = FALSE], directions[own, , drop = FALSE])^2)) / share
  if (min(freedom) < 1e-9) return(c(NA, NA, NA))
  scores <- do.call(rbind, lapply(subjects, function(own) crossprod(fit$residuals[own], directions[own, , drop = FALSE]))) / sqrt(freedom)
  size <- ncol(directions)
  total <- sum(scores^2)
  if (!total > 1e-20 * sum(fit$residuals^2)) return(c(NA, NA, NA))
  sums <- rowSums(sapply(split(seq_along(subjects), class[sapply(subjects, "[", 1)]), function(own) {
    trace <- sum(scores[own, ]^2)
    squares <- sum(crossprod(scores[own, , drop = FALSE])^2)
    df <- sum(share[own])^2 / sum(share[own]^2 / freedom[own])
    spare <- df * squares - trace^2
    ways <- if (spare > 1e-9 * squares) max(1, min(size, ((df + 1) * trace^2 - 2 * squares) / spare)) else 1
    c(squares - trace^2 / ways, trace^2 / ways / df)
  }))
  c(total / size, max(1, min(size, total^2 / (sum(crossprod(scores)^2) - sums[1]))), total^2 / sums[2])
}

# For each of `contrasts`, and last for all together: a matrix with the `own_error` of every symbol.
own_errors <- function(fit, contrasts, subject, class) {
  found <- rep(list(matrix(NA_real_, nrow(fit$values), 3)), ncol(contrasts) + 1)
  for (row in which(fit$variance > 0)) {
    v <- fit$values[row, ]
    own <- least_squares(v, fit$design, fit$weights[row, ], subject, max(0, fit$correlation[row], na.rm = TRUE))
    tested <- contrasts_of(own, contrasts)
    each <- lapply(seq_len(ncol(contrasts)), function(index) if (tested$estimable[index]) tested$directions[, index, drop = FALSE] / sqrt(tested$unscaled[index]))
    spans <- c(each, list(if (tested$joint_df > 0) qr.Q(tested$joint)[, seq_len(tested$joint_df), drop = FALSE]))
    for (index in which(lengths(spans) > 0))
      found[[index]][row, ] <- own_error(own, qr.Q(own$qr)[, seq_len(own$rank), drop = FALSE] %*% spans[[index]], subject[!is.na(v)], class[!is.na(v)])
  }
  found
}
