# Defines `fit_courses(d, knots, variation)`: the mixed model of a time course by REML, with Kenward and Roger's (1997) tests.
# `d` has `subject`, `group` (from 1), `time` and `value`, and `terms` any further columns of the design.
# With random intercepts, or intercepts and slopes, this is lmerTest's anova(lmer(...), ddf = "Kenward-Roger").
fit_courses <- function(d, knots, variation, terms = matrix(0, nrow(d), 0), by_group = FALSE) {
  groups <- max(d$group)
  fixed <- sapply(knots, function(knot) with(d[d$time == knot, ], if (length(value) > 2 && all(value == value[1])) value[1] else NA))
  kept <- !d$time %in% knots[!is.na(fixed)]
  d <- d[kept, ]
  origin <- c(na.omit(fixed), mean(d$value))[1]
  shares <- sapply(seq_along(knots), function(knot) approx(knots, seq_along(knots) == knot, d$time)$y * is.na(fixed[knot]))
  X <- do.call(cbind, lapply(seq_len(groups), function(group) shares * (d$group == group)))
  cells <- which(colSums(X) > 0)
  X <- cbind(X[, cells], base::scale(terms[kept, , drop = FALSE], scale = FALSE))
  unit <- sd(lm.fit(X, d$value - origin)$residuals)
  y <- (d$value - origin) / unit

  # Each random part is a matrix of matrices: what the covariance of two of its effects adds to that of the values.
  u <- (d$time - min(d$time)) / max(diff(range(d$time)), 1e-300)
  link <- do.call(rbind, lapply(split(seq_along(y), d$subject), function(own) expand.grid(i = own, j = own)))
  i <- link$i
  j <- link$j
  same <- d$group[i] == d$group[j]
  effects <- function(Z, within = same) list(size = ncol(Z), links = function(a, b) Z[i, a] * Z[j, b] * within)
  single <- function(values) list(size = 1, links = function(a, b) values)
  noise <- function(weight) single((i == j) * weight)
  line <- cbind(1, u - 0.5)
  parts <- switch(variation,
    unstructured = list(effects(outer(u, sort(unique(u)), "=="))),
    drifting = list(effects(line), single(pmin(u[i], u[j]) * same), noise((1 - u[i])^2), noise(2 * u[i] * (1 - u[i])), noise(u[i]^2)),
    slopes = list(effects(line), noise(1)), intercepts = list(single(same + 0), noise(1)), independent = list(noise(1)))
  if (by_group) parts <- unlist(lapply(unique(d$group), function(group) lapply(parts, function(part)
    list(size = part$size, links = function(a, b) part$links(a, b) * (d$group[i] == group)))), recursive = FALSE)
  if (!all(same) && variation != "independent")
    parts <- c(parts, list(effects(line[, seq_len(if (variation == "intercepts" || all(u == 0)) 1 else 2), drop = FALSE], TRUE)))
  lower <- lapply(parts, function(part) which(lower.tri(diag(part$size), diag = TRUE), arr.ind = TRUE))
  bases <- do.call(cbind, Map(function(part, at) mapply(function(a, b) part$links(a, b) + (a != b) * part$links(b, a), at[, 1], at[, 2]), parts, lower))
  sparse <- function(values) Matrix::sparseMatrix(i, j, x = values)
  owner <- rep(seq_along(parts), sapply(lower, nrow))
  weights_of <- function(factors) unlist(lapply(seq_along(parts), function(part)
    tcrossprod(replace(diag(0, parts[[part]]$size), lower[[part]], factors[owner == part]))[lower[[part]]]))
  solved <- function(factors) {
    V <- Matrix::forceSymmetric(sparse(drop(bases %*% weights_of(factors))))
    W <- Matrix::solve(V)
    A <- as.matrix(W %*% X)
    phi <- solve(crossprod(X, A))
    beta <- drop(phi %*% crossprod(A, y))
    s <- as.vector(W %*% (y - X %*% beta))
    list(W = W, A = A, phi = phi, beta = beta, s = s, deviance = c(Matrix::determinant(V)$modulus - determinant(phi)$modulus) + sum(s * y))
  }
  gradient <- function(factors) with(solved(factors), {
    by_weights <- crossprod(bases, W[cbind(i, j)] - rowSums((A %*% phi)[i, , drop = FALSE] * A[j, , drop = FALSE]) - s[i] * s[j])
    # The weights are quadratic in the factors, so this difference is exact.
    apply(diag(length(factors)), 1, function(step) sum(by_weights * (weights_of(factors + step) - weights_of(factors - step))) / 2)
  })
  start <- unlist(lapply(lower, function(at) at[, 1] == at[, 2])) / sqrt(length(parts))
  factors <- nlminb(start, function(factors) tryCatch(solved(factors)$deviance, error = function(e) Inf), gradient, control = list(iter.max = 1000, eval.max = 2000))$par
  curvature <- optimHess(factors, function(factors) solved(factors)$deviance, gradient, control = list(ndeps = rep(1e-5, length(factors))))
  for (round in 1:4) factors <- factors - solve(curvature + diag(1e-6, length(factors)), gradient(factors))

  fit <- solved(factors)
  phi <- fit$phi
  G <- lapply(seq_len(ncol(bases)), function(k) sparse(bases[, k]))
  GA <- lapply(G, function(g) as.matrix(g %*% fit$A))
  WGA <- lapply(GA, function(ga) as.matrix(fit$W %*% ga))
  WG <- lapply(G, function(g) fit$W %*% g)
  P <- lapply(GA, function(ga) crossprod(fit$A, ga))
  over_pairs <- function(f) outer(seq_along(G), seq_along(G), Vectorize(f))
  Q <- function(k, l) crossprod(GA[[k]], WGA[[l]])
  w <- 2 * solve(over_pairs(function(k, l) sum(WG[[k]] * Matrix::t(WG[[l]])) - 2 * sum(phi * Q(k, l)) + sum(phi %*% P[[k]] * t(phi %*% P[[l]]))))
  bias <- 0
  for (k in seq_along(G)) for (l in seq_along(G)) bias <- bias + w[k, l] * (Q(k, l) - P[[k]] %*% phi %*% P[[l]])
  adjusted <- phi + 2 * phi %*% bias %*% phi
  moments <- function(L) {
    D <- lapply(P, function(p) solve(L %*% phi %*% t(L), L %*% phi %*% p %*% phi %*% t(L)))
    c(sum(w * over_pairs(function(k, l) sum(diag(D[[k]])) * sum(diag(D[[l]])))), sum(w * over_pairs(function(k, l) sum(D[[k]] * t(D[[l]])))))
  }
  list(origin = origin,
    # A row of weights over the coefficients; NULL where the group has no values at that knot.
    mean = function(group, knot) {
      cell <- (group - 1) * length(knots) + knot
      if (cell %in% cells || isTRUE(fixed[knot] == origin)) (seq_len(ncol(X)) %in% match(cell, cells)) + 0
    },
    estimate = function(L) data.frame(diff = unit * sum(L * fit$beta), se = unit * sqrt(drop(L %*% adjusted %*% L)), df = if (any(L != 0)) 2 / moments(rbind(L))[2] else NA),
    test = function(L) {
      if (length(L) == 0 || all(L == 0)) return(data.frame(f = NA, df1 = NA, df2 = NA, p = NA))
      L <- with(svd(L), t(v[, d > 1e-8, drop = FALSE]))
      l <- nrow(L)
      A <- moments(L)
      B <- (A[1] + 6 * A[2]) / (2 * l)
      g <- ((l + 1) * A[1] - (l + 4) * A[2]) / ((l + 2) * A[2])
      k <- c(g, l - g, l + 2 - g) / (3 * l + 2 * (1 - g))
      shortfall <- 1 - A[2] / l
      df2 <- 4 + (l + 2) / ((1 + k[1] * B) * shortfall^2 / ((1 - k[2] * B)^2 * (1 - k[3] * B)) - 1)
      matched <- df2 > 2 && shortfall > 1e-6
      f <- drop(crossprod(L %*% fit$beta, solve(L %*% adjusted %*% t(L), L %*% fit$beta))) / l * if (matched) df2 * shortfall / (df2 - 2) else 1
      if (!matched) df2 <- 2 * l / A[2]
      data.frame(f, df1 = l, df2, p = pf(f, l, df2, lower.tail = FALSE))
    })
}
