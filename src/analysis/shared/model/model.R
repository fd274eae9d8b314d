# The model that Stars resolved, fitted anew. `model` is one of `models`, which name its columns and choices.
source("analysis/prepare/scale-counts.R")
source("analysis/shared/model/own-errors.R")

# One column of `$x` for each subject in each condition, group by group. `predictor` has a value for each sample.
model_units <- function(x, meta, groups, scale, model, predictor = NULL) {
  group <- rep(1, ncol(x))
  for (index in seq_along(groups)) group[groups[[index]]] <- index
  samples <- if (length(groups) > 0) unlist(groups, use.names = FALSE) else seq_len(ncol(x))
  for (name in intersect(model$needed, names(meta))) samples <- samples[meta[[name]][samples] != ""]
  if (!is.null(predictor)) samples <- samples[!is.na(predictor[samples])]
  subject <- if (model$subject != "") meta[[model$subject]] else rep("", ncol(x))
  subject <- ifelse(subject == "", paste("sample", seq_along(subject)), paste("named", subject))
  condition <- paste(group, if (model$crossed != "") meta[[model$crossed]], if (!model$measured) predictor)
  unit <- if (model$pooling == "none") samples else paste(subject, condition)[samples]
  members <- unname(split(samples, factor(unit, unique(unit))))

  if (scale == "linear" && model$method == "moderated") {
    x <- log2(ifelse(x > 0, x, NA))
    scale <- "log2"
  }
  pool <- function(own) if (scale == "counts") rowSums(x[, own, drop = FALSE]) else
    apply(x[, own, drop = FALSE], 1, mean, na.rm = TRUE)
  first <- vapply(members, "[", numeric(1), 1)
  x <- if (model$pooling == "none") x[, first, drop = FALSE] else
    matrix(vapply(members, pool, numeric(nrow(x))), nrow(x), dimnames = list(rownames(x), colnames(x)[first]))
  x[is.nan(x)] <- NA
  by_group <- function(units) setNames(lapply(seq_along(groups), function(index) which(group[units] == index)), names(groups))
  if (scale == "counts" && model$method != "moderated") {
    x <- local({
      groups <- by_group(first)
      source("analysis/prepare/log-cpm.R")
      x
    })
    scale <- "log2"
  }

  # A subject that is blocked on tells nothing from one condition.
  used <- model$subjects != "blocked" | subject[first] %in% subject[first][duplicated(subject[first])]
  members <- members[used]
  first <- first[used]
  unit_means <- function(columns) do.call(rbind, lapply(members, function(own) colMeans(columns[own, , drop = FALSE])))
  indicators <- function(values, levels) outer(values, levels[-1], "==") + 0
  term <- function(name) {
    if (!name %in% model$categories) return(unit_means(cbind(suppressWarnings(as.numeric(meta[[name]])))))
    levels <- unique(meta[[name]][unlist(members)])
    unit_means(indicators(meta[[name]], levels[order(type.convert(levels, as.is = TRUE), method = "radix")]))
  }
  question <- indicators(group[first], seq_len(max(1, length(groups))))
  tested <- seq_len(ncol(question))
  cell <- group[first]
  if (model$question == "slope") {
    predictor <- drop(unit_means(cbind(predictor)))
    question <- cbind(predictor, question)
    tested <- 1
  }
  if (model$question == "interaction") {
    crossed <- meta[[model$crossed]][first]
    is_category <- length(model$crossedLevels) > 0
    if (is_category) cell <- paste(cell, crossed)
    levels <- if (is_category) indicators(crossed, model$crossedLevels) else cbind(as.numeric(crossed))
    products <- do.call(cbind, lapply(seq_len(ncol(levels)), function(level) question * levels[, level]))
    tested <- ncol(question) + ncol(levels) + seq_len(ncol(products))
    question <- cbind(question, levels, products)
  }
  list(x = x[, used, drop = FALSE], meta = meta[first, , drop = FALSE], groups = by_group(first), scale = scale,
       group = group[first], cells = if (length(groups) > 0) split(seq_along(first), cell), subject = subject[first],
       predictor = predictor, question = question, tested = diag(ncol(question))[, tested, drop = FALSE],
       terms = do.call(cbind, lapply(model$terms, term)))
}

# The contrast of group b against group a; in an interaction, within one level. All are counted from 1.
between <- function(units, a, b, level = 1) {
  difference <- ((seq_along(units$groups) == b) - (seq_along(units$groups) == a))[-1]
  if (!is.null(units$predictor)) return(c(0, difference))
  levels <- (ncol(units$question) - length(difference)) / length(units$groups)
  c(difference, rep(0, levels), outer(difference, seq_len(levels) + 1 == level))
}

# Evenly spaced rows, which stand for all in what the symbols have in common.
sampled_rows <- function(values, most = 1000) {
  count <- min(nrow(values), most, max(100, floor(most * 40 / ncol(values))))
  floor((seq_len(count) - 1) * nrow(values) / count) + 1
}

# Generalised least squares of one symbol: weighted, and with a correlation within subjects.
least_squares <- function(v, design, weights, subject = NULL, correlation = 0) {
  seen <- !is.na(v)
  both <- cbind(v, design)[seen, , drop = FALSE] * sqrt(weights[seen])
  if (correlation > 0) {
    within <- correlation * outer(subject[seen], subject[seen], "==")
    diag(within) <- 1
    both <- backsolve(chol(within), both, transpose = TRUE)
  }
  fit <- lm.fit(both[, -1, drop = FALSE], both[, 1])
  squares <- sum(fit$residuals^2)
  if (squares <= 1e-24 * sum(both[, 1]^2)) squares <- 0
  c(fit, list(squares = squares, variance = if (fit$df.residual > 0) squares / fit$df.residual else NA_real_))
}

# Estimates, their unscaled variances and their joint sum of squares. A contrast that rests on a dropped column is confounded.
contrasts_of <- function(fit, contrasts) {
  kept <- seq_len(fit$rank)
  r <- qr.R(fit$qr)[kept, , drop = FALSE]
  contrasts <- contrasts[fit$qr$pivot, , drop = FALSE]
  directions <- backsolve(r[, kept, drop = FALSE], contrasts[kept, , drop = FALSE], transpose = TRUE)
  claims <- contrasts[-kept, , drop = FALSE] - crossprod(r[, -kept, drop = FALSE], directions)
  claims[abs(claims) < 1e-7] <- 0
  free <- qr(t(claims))
  combinations <- if (free$rank == 0) diag(ncol(contrasts)) else qr.Q(free, complete = TRUE)[, -seq_len(free$rank), drop = FALSE]
  joint <- directions %*% combinations
  joint <- qr(joint[, colSums(joint^2) > 1e-14 * sum(directions^2), drop = FALSE])
  list(estimate = drop(crossprod(directions, fit$effects[kept])), unscaled = colSums(directions^2),
       estimable = colSums(claims != 0) == 0, directions = directions, joint = joint, joint_df = joint$rank,
       joint_squares = if (joint$rank > 0) sum(qr.qty(joint, fit$effects[kept])[seq_len(joint$rank)]^2) else 0)
}

# The mean squares within and between subjects (Henderson's method 3), and how many values a subject has in effect.
mean_squares <- function(v, design, subject, weights) {
  blocks <- outer(subject, unique(subject), "==") + 0
  pooled <- least_squares(v, design, weights)
  blocked <- least_squares(v, cbind(blocks, design), weights)
  df <- pooled$df.residual - blocked$df.residual
  c(within = blocked$variance, within_df = blocked$df.residual,
    between = if (df > 0) max(0, pooled$squares - blocked$squares) / df else NA, between_df = df,
    size = if (df > 0) sum(qr.resid(pooled$qr, blocks[!is.na(v), , drop = FALSE])^2) / df else NA)
}

# Empirical Bayes. No test has more degrees of freedom than all the symbols together.
moderate <- function(variance, df) {
  fitted <- which(!is.na(df))
  prior <- suppressWarnings(limma::squeezeVar(variance[fitted], df[fitted]))
  variance[fitted] <- prior$var.post
  list(variance = variance, df = pmin(df + prior$df.prior, sum(df, na.rm = TRUE)), prior = prior)
}

# One symbol with a random subject, from its mean squares.
fit_random <- function(v, design, subject, weights, contrasts, squares) with(squares, {
  at <- function(correlation) contrasts_of(least_squares(v, design, weights, subject, correlation), contrasts)
  dfs <- c(within_df, between_df) * !is.na(c(within, between))
  if (!isTRUE(between > within && !is.na(size)))
    return(c(at(0), list(variance = sum(c(within, between) * dfs, na.rm = TRUE) / sum(dfs), df = sum(dfs), correlation = 0)))
  total <- within + (c(1, 1.01) * between - within) / size
  found <- lapply(pmin(0.999, 1 - within / total), at)
  # Satterthwaite's degrees of freedom, from the share of each variance that is owed to the mean square between subjects.
  share <- (found[[2]]$unscaled * total[2] / (found[[1]]$unscaled * total[1]) - 1) / 0.01
  c(found[[1]], list(correlation = min(0.999, 1 - within / total[1]), variance = total[1], df = min(sum(dfs), (1 / (share^2 / between_df + (1 - share)^2 / within_df))[found[[1]]$estimable])))
})

# A factor for each group, common to all symbols: its share of the residuals over its share of the degrees of freedom.
group_variances <- function(values, weights, design, group) {
  ratios <- rep(1, max(group))
  for (round in 1:30) {
    sums <- matrix(0, length(group), 2)
    for (row in sampled_rows(values)) {
      seen <- !is.na(values[row, ])
      if (!any(seen)) next
      fit <- least_squares(values[row, ], design, weights[row, ] / ratios[group])
      if (fit$df.residual >= 2 && fit$variance > 0)
        sums[seen, ] <- sums[seen, ] + cbind(fit$residuals^2 / fit$variance, 1 - hat(fit$qr))
    }
    sums <- rowsum(sums, group)
    scaled <- ratios * ifelse(sums[, 2] > 0.5, pmax(sums[, 1] / sums[, 2], 0.01), 1)
    before <- ratios
    ratios <- pmin(100, pmax(0.01, scaled / scaled[1]))
    if (all(abs(ratios / before - 1) < 1e-3)) break
  }
  ratios
}

# `contrasts` has a column for each, over the columns of `units$question`.
fit_model <- function(units, model, contrasts = units$tested, keeps_confounded = FALSE) {
  subject <- units$subject
  blocks <- if (model$subjects == "blocked") model.matrix(~ factor(subject))[, -1, drop = FALSE]
  design <- unname(cbind(1, units$question, blocks, units$terms))
  contrasts <- rbind(0, cbind(contrasts), matrix(0, ncol(design) - 1 - NROW(contrasts), NCOL(contrasts)))
  values <- units$x
  rows <- seq_len(nrow(values))
  weights <- array(1, dim(values))
  if (units$scale == "counts") {
    scaled <- scale_counts(values, units$cells)
    independent <- qr(design)
    voom <- limma::voom(scaled$counts, design[, independent$pivot[seq_len(independent$rank)], drop = FALSE])
    rows <- scaled$rows
    values[] <- NA_real_
    values[rows, ] <- voom$E
    weights[rows, ] <- voom$weights
  }
  classes <- function(kind) {
    class <- switch(kind, group = units$group, level = units$predictor, pattern = ave(paste(units$group), subject, FUN = toString),
                    crossed = units$meta[[model$crossed]], combination = paste(units$group, units$meta[[model$crossed]]))
    match(class, unique(class))
  }
  ratios <- rep(1, ncol(values))
  if (model$groupVariances) {
    class <- classes(model$varianceClasses)
    ratios <- group_variances(values[rows, , drop = FALSE], weights[rows, , drop = FALSE], design, class)[class]
    weights <- sweep(weights, 2, ratios, "/")
  }
  has_groups <- length(units$groups) > 1 && model$question != "slope"
  has_enough <- function(seen) all(seen) || if (has_groups) sum(table(units$group[seen]) >= 2) >= 2 else sum(seen) >= 3
  rows <- Filter(function(row) has_enough(!is.na(values[row, ])), rows)
  is_random <- model$subjects == "random" && !(identical(model$ownErrors, "pattern") && length(units$groups) == 2)
  if (is_random && length(rows) > 0) {
    squares <- as.data.frame(t(vapply(rows, function(row) mean_squares(values[row, ], design, subject, 1 / ratios), numeric(5))))
    # Of voom's weights a symbol keeps their mean, which puts all on one scale.
    scales <- rowMeans(weights[rows, , drop = FALSE])
    if (model$method == "moderated") for (name in c("within", "between")) {
      found <- moderate(squares[[name]] * scales, squares[[paste0(name, "_df")]])
      squares[paste0(name, c("", "_df"))] <- list(found$variance / scales, found$df)
    }
  }

  estimates <- unscaled <- matrix(NA_real_, nrow(values), ncol(contrasts))
  correlation <- variance <- df <- joint_df <- joint_squares <- rep(NA_real_, nrow(values))
  for (place in seq_along(rows)) {
    row <- rows[place]
    if (is_random) found <- fit_random(values[row, ], design, subject, 1 / ratios, contrasts, squares[place, ]) else {
      fit <- least_squares(values[row, ], design, weights[row, ])
      found <- c(contrasts_of(fit, contrasts), list(variance = fit$variance, df = fit$df.residual))
    }
    df[row] <- found$df
    if (is_random) correlation[row] <- found$correlation
    given <- found$estimable | keeps_confounded
    estimates[row, given] <- found$estimate[given]
    unscaled[row, given] <- found$unscaled[given]
    variance[row] <- found$variance
    joint_df[row] <- found$joint_df
    joint_squares[row] <- found$joint_squares
  }
  own <- list(variance = variance, df = df)
  prior <- NULL
  if (model$method == "moderated") {
    found <- if (is_random) list(variance = variance, df = df, prior = list(df.prior = 0, var.prior = 0)) else moderate(variance, df)
    variance <- found$variance
    df <- found$df
    prior <- found$prior
  }
  untested <- !(variance > 0 & df > 0) %in% TRUE
  variance[untested] <- df[untested] <- NA
  fit <- list(values = values, weights = weights, design = design, estimates = estimates, unscaled = unscaled, variance = variance, df = df,
       joint_df = joint_df, joint_squares = joint_squares, correlation = correlation, prior = prior, ratios = ratios, own_variance = own$variance, own_df = own$df)
  if (!is.null(model$ownErrors))
    fit$errors <- own_errors(fit, contrasts, if (model$subjects == "independent") seq_along(subject) else subject, classes(model$ownErrors))
  fit
}

# For a contrast, or for all together: each symbol's variance and degrees of freedom, which are the classes' own where it has those.
error_of <- function(fit, index = ncol(fit$estimates) + 1) {
  pooled <- cbind(variance = fit$variance, df1 = fit$joint_df, df2 = fit$df)
  if (!is.null(fit$errors)) pooled[!is.na(fit$errors[[index]])] <- na.omit(c(fit$errors[[index]]))
  as.data.frame(pooled)
}

test_contrast <- function(fit, index = 1) {
  estimate <- fit$estimates[, index]
  error <- sqrt(fit$unscaled[, index] * error_of(fit, index)$variance)
  df <- ifelse(is.na(error), NA_real_, error_of(fit, index)$df2)
  data.frame(estimate, error, margin = qt(0.975, df) * error, statistic = estimate / error, df, p = 2 * pt(-abs(estimate / error), df))
}

test_jointly <- function(fit) with(error_of(fit), {
  df1 <- ifelse(fit$joint_df > 0 & !is.na(variance), df1, NA_real_)
  statistic <- ifelse(is.na(df1), NA_real_, fit$joint_squares / fit$joint_df / variance)
  data.frame(statistic, df1, df2 = ifelse(is.na(df1), NA_real_, df2), p = pf(statistic, df1, df2, lower.tail = FALSE))
})
