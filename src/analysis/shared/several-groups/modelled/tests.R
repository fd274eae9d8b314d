source("analysis/shared/model/sphericity.R")

# The symbols that one group of a pair never shows: a row for each, with the bound of the difference and its p.
absences_in <- function(values, groups, prior) {
  logged <- TRUE
  source("analysis/shared/two-groups/absent.R")
  blank <- data.frame(row = seq_len(nrow(values)), test = NA, p = NA_real_, difference = NA_real_, log2_fc = NA_real_,
                      n_a = NA, n_b = NA, mean_a = NA, mean_b = NA, sd_a = NA, sd_b = NA)
  found <- do.call(rbind, combn(length(groups), 2, simplify = FALSE, function(pair) {
    columns <- unlist(groups[pair])
    tests <- test_absent(blank, values[, columns, drop = FALSE], lapply(groups[pair], match, columns), prior)
    cbind(tests[c("row", "p", "difference", "n_a")], a = pair[1], b = pair[2])
  }))
  found[!is.na(found$p), ]
}

# Two groups fitted on their own samples: for each symbol the difference, its error and its degrees of freedom.
own_pair <- function(pair, fit, units, model) {
  own <- which(units$group %in% pair)
  subject <- units$subject[own]
  repeated <- sum(duplicated(subject))
  is_blocked <- repeated >= 2 && (model$subjects == "blocked" || 4 * repeated >= length(own))
  if (!is_blocked && (repeated > 0 || model$subjects == "blocked")) return(NULL)
  sizes <- table(units$group[own])
  is_unpooled <- model$method != "moderated" && !is_blocked && max(sizes) > 1.25 * min(sizes)
  design <- cbind(1, units$group[own] == pair[2], if (is_blocked) outer(subject, unique(subject)[-1], "=="), units$terms[own, , drop = FALSE])
  found <- t(vapply(seq_along(fit$own_df), function(row) {
    if (is.na(fit$own_df[row]) || sum(!is.na(fit$values[row, own])) < 3) return(rep(NA_real_, 4))
    one <- least_squares(fit$values[row, own], design, fit$weights[row, own])
    contrast <- contrasts_of(one, cbind(seq_len(ncol(design)) == 2) + 0)
    if (one$df.residual < 1 || !contrast$estimable) return(rep(NA_real_, 4))
    seen <- own[!is.na(fit$values[row, own])]
    direction <- qr.Q(one$qr)[, seq_len(one$rank), drop = FALSE] %*% contrast$directions / sqrt(contrast$unscaled)
    unpooled <- if (is_unpooled) own_error(one, direction, seen, units$group[seen])[c(1, 3)] else NA
    c(contrast$estimate, contrast$unscaled, if (anyNA(unpooled)) c(one$variance, one$df.residual) else unpooled)
  }, numeric(4)))
  noise <- list(variance = found[, 3], df = found[, 4])
  if (model$method == "moderated" && any(!is.na(noise$df))) noise <- moderate(noise$variance, noise$df)
  cbind(found[, 1], sqrt(found[, 2] * noise$variance), noise$df)
}

# The tests of the groups in the study's model: of the values, or of their ranks. `model$pairs` are the fitted contrasts.
modelled_tests <- function(units, model) {
  by_ranks <- model$test == "rank-model"
  values <- units$x
  if (by_ranks) {
    stratum <- if (model$subjects == "blocked") units$subject else rep(1, ncol(values))
    units$x[] <- t(apply(values, 1, function(v) ave(v, stratum, FUN = function(own) rank(own, na.last = "keep"))))
  }
  pairs <- matrix(as.numeric(unlist(strsplit(model$pairs, " "))), 2)
  fit <- fit_model(units, model, matrix(apply(pairs, 2, function(pair) between(units, pair[1], pair[2])), ncol = ncol(pairs)))
  if (!by_ranks) values <- fit$values
  own_pairs <- if (isTRUE(model$ownPairs)) apply(pairs, 2, own_pair, fit, units, model, simplify = FALSE)
  epsilons <- if (!is.null(model$epsilon)) sphericity(values, units, model, c(TRUE, FALSE))$epsilon
  errors <- lapply(seq_len(ncol(pairs) + 1), function(index) as.matrix(error_of(fit, index)))
  absent <- if (model$testsAbsent) absences_in(values, units$groups, fit$prior)
  list(values = values, absent = absent, keys = if (by_ranks) rank_keys else c(f_keys, "epsilon"), of_row = function(row) {
    between <- fit$joint_squares[row]
    df1 <- fit$joint_df[row]
    own <- fit$own_variance[row]
    within <- own * fit$own_df[row]
    variance <- if (by_ranks) (between + within) / (df1 + fit$own_df[row]) else fit$variance[row]
    if (!isTRUE(df1 > 0 && variance > 0)) return(NULL)
    differences <- function(a, b) {
      index <- match(paste(pmin(a, b), pmax(a, b)), model$pairs)
      found <- cbind(sign(b - a) * fit$estimates[row, index], sqrt(fit$unscaled[row, index] * variance), fit$df[row])
      if (!is.null(fit$errors))
        found[, 2:3] <- t(sapply(index, function(at) c(sqrt(fit$unscaled[row, at] * errors[[at]][row, 1]), errors[[at]][row, 3])))
      for (pair in seq_along(a)) {
        alone <- own_pairs[[index[pair]]][row, ] * c(sign(b[pair] - a[pair]), 1, 1)
        if (isTRUE(alone[2] > 1e-10 * found[pair, 2])) found[pair, ] <- alone
      }
      if (!model$pairedErrors) return(found)
      wide <- tapply(values[row, ], list(units$subject, factor(units$group, seq_along(units$groups))), c)
      for (pair in seq_along(a)) {
        change <- na.omit(wide[, b[pair]] - wide[, a[pair]])
        error <- sd(change) / sqrt(length(change))
        if (isTRUE(error > 1e-10 * found[pair, 2])) found[pair, ] <- c(mean(change), error, length(change) - 1)
      }
      found
    }
    share <- between / (between + within)
    if (by_ranks) return(list(numbers = c(between / variance, pchisq(between / variance, df1, lower.tail = FALSE), df1, share), differences = differences))
    joint <- unname(errors[[length(errors)]][row, ])
    f <- between / df1 / joint[1]
    epsilon <- if (is.null(epsilons)) joint[2] / df1 else epsilons[row]
    df2 <- joint[3] * df1 / joint[2]
    excess <- between - df1 * own
    list(numbers = c(f, pf(f, epsilon * df1, epsilon * df2, lower.tail = FALSE), df1, df2, share,
                     excess / (excess + sum(!is.na(values[row, ])) * own), epsilon), differences = differences)
  })
}
