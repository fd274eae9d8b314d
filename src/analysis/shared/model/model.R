# The model that Stars resolved, fitted anew. `model` is one of `models`, which name its columns and choices.
source("analysis/prepare/scale-counts.R")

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
       estimable = colSums(claims != 0) == 0, joint_df = joint$rank,
       joint_squares = if (joint$rank > 0) sum(qr.qty(joint, fit$effects[kept])[seq_len(joint$rank)]^2) else 0)
}

# The mean squares within and between subjects (Henderson's method 3), and the correlation that they imply.
variance_components <- function(v, design, subject) {
  if (all(is.na(v))) return(NULL)
  blocks <- outer(subject, unique(subject), "==") + 0
  pooled <- least_squares(v, design, rep(1, length(v)))
  blocked <- least_squares(v, cbind(blocks, design), rep(1, length(v)))
  dfs <- c(between = pooled$df.residual - blocked$df.residual, within = blocked$df.residual)
  if (min(dfs) < 1) return(NULL)
  size <- sum(qr.resid(pooled$qr, blocks[!is.na(v), , drop = FALSE])^2) / dfs[["between"]]
  total <- function(raised = 1) blocked$variance + (raised * (pooled$squares - blocked$squares) / dfs[["between"]] - blocked$variance) / size
  list(dfs = dfs, total = total, correlation = function(raised = 1) min(0.999, 1 - blocked$variance / total(raised)))
}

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
  if (model$groupVariances) {
    ratios <- group_variances(values[rows, , drop = FALSE], weights[rows, , drop = FALSE], design, units$group)
    weights <- sweep(weights, 2, ratios[units$group], "/")
  }
  common <- 0
  if (model$subjects == "random" && model$method == "moderated") {
    sampled <- rows[sampled_rows(values[rows, , drop = FALSE])]
    own <- unlist(lapply(sampled, function(row) with(list(found = variance_components(values[row, ], design, subject)),
                                                     if (!is.null(found)) found$correlation())))
    common <- max(0, median(as.numeric(own[is.finite(own)])), na.rm = TRUE)
  }

  estimates <- unscaled <- matrix(NA_real_, nrow(values), ncol(contrasts))
  variance <- df <- joint_df <- joint_squares <- rep(NA_real_, nrow(values))
  for (row in rows) {
    v <- values[row, ]
    has_groups <- length(units$groups) > 1 && model$question != "slope"
    if (anyNA(v) && !(if (has_groups) sum(table(units$group[!is.na(v)]) >= 2) >= 2 else sum(!is.na(v)) >= 3)) next
    own <- if (model$subjects == "random" && model$method != "moderated") variance_components(v, design, subject)
    if (!is.null(own) && !isTRUE(own$correlation() > 0)) own <- NULL
    fit <- least_squares(v, design, weights[row, ], subject, if (is.null(own)) common else own$correlation())
    found <- contrasts_of(fit, contrasts)
    df[row] <- fit$df.residual
    if (!is.null(own)) {
      # Satterthwaite's degrees of freedom, from the share of each variance that is owed to the mean square between subjects.
      raised <- contrasts_of(least_squares(v, design, weights[row, ], subject, own$correlation(1.01)), contrasts)
      share <- (raised$unscaled * own$total(1.01) / (found$unscaled * own$total()) - 1) / 0.01
      df[row] <- min(df[row], (1 / (share^2 / own$dfs[["between"]] + (1 - share)^2 / own$dfs[["within"]]))[found$estimable])
    }
    given <- found$estimable | keeps_confounded
    estimates[row, given] <- found$estimate[given]
    unscaled[row, given] <- found$unscaled[given]
    variance[row] <- fit$variance
    joint_df[row] <- found$joint_df
    joint_squares[row] <- found$joint_squares
  }
  own <- list(variance = variance, df = df)
  prior <- NULL
  if (model$method == "moderated") {
    fitted <- which(!is.na(df))
    prior <- suppressWarnings(limma::squeezeVar(variance[fitted], df[fitted]))
    variance[fitted] <- prior$var.post
    df <- pmin(df + prior$df.prior, sum(df, na.rm = TRUE))
  }
  untested <- !(variance > 0 & df > 0) %in% TRUE
  variance[untested] <- df[untested] <- NA
  list(values = values, estimates = estimates, unscaled = unscaled, variance = variance, df = df,
       joint_df = joint_df, joint_squares = joint_squares, prior = prior, own_variance = own$variance, own_df = own$df)
}

test_contrast <- function(fit, index = 1) {
  estimate <- fit$estimates[, index]
  error <- sqrt(fit$unscaled[, index] * fit$variance)
  df <- ifelse(is.na(error), NA_real_, fit$df)
  data.frame(estimate, error, margin = qt(0.975, df) * error, statistic = estimate / error, df, p = 2 * pt(-abs(estimate / error), df))
}

test_jointly <- function(fit) {
  df1 <- ifelse(fit$joint_df > 0 & !is.na(fit$variance), fit$joint_df, NA_real_)
  statistic <- fit$joint_squares / df1 / fit$variance
  data.frame(statistic, df1, df2 = ifelse(is.na(df1), NA_real_, fit$df), p = pf(statistic, df1, fit$df, lower.tail = FALSE))
}
