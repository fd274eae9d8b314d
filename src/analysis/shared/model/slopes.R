# Defines `test_slopes(units, model)`: each symbol's slope along the predictor, and the correlation that goes with it.
source("analysis/shared/model/model.R")

# Bell and McCaffrey's variance by subject, on the scale of a residual variance, and its degrees of freedom.
# Random subjects have a `correlation`.
own_slopes <- function(v, design, weights, subject, correlation) {
  is_random <- !is.na(correlation)
  fitted <- function(y, columns) least_squares(y, columns, weights, subject, if (is_random) correlation else 0)
  rest <- fitted(replace(design[, 2], is.na(v), NA), design[, -2, drop = FALSE])
  left <- rest$residuals
  fit <- fitted(v, design)
  sizes <- rowsum(left^2, subject[!is.na(v)])
  share <- sizes / sum(sizes)
  leverage <- share + (share > 1e-12) * rowSums(rowsum(qr.Q(rest$qr)[, seq_len(rest$rank), drop = FALSE] * left, subject[!is.na(v)])^2) / pmax(sizes, 1e-300)
  if (!isTRUE(max(leverage) < 1 - 1e-9) || is.na(fit$variance)) return(c(NA, NA))
  variance <- sum(rowsum(left * fit$residuals, subject[!is.na(v)])^2 / (1 - leverage)^(1 + is_random)) / sum(left^2)
  odds <- share^2 / (1 - share)
  c(if (fit$variance > 0 && variance > 1e-20 * fit$variance) variance else 0, 1 / (sum(share^2) + sum(odds)^2 - sum(odds^2)))
}

fit_slopes <- function(units, model, ...) {
  fit <- fit_model(units, model, ...)
  if (isTRUE(model$ownSlopes)) {
    tested <- 1 + which(units$tested[, 1] == 1)
    design <- cbind(1, fit$design[, tested], fit$design[, -c(1, tested), drop = FALSE])
    own <- sapply(seq_along(fit$df), function(row)
      if (is.na(fit$own_df[row])) c(NA, NA) else own_slopes(fit$values[row, ], design, if (model$subjects == "random") 1 / fit$ratios else fit$weights[row, ], units$subject, fit$correlation[row]))
    found <- if (model$method == "moderated") moderate(own[1, ], own[2, ]) else list(variance = own[1, ], df = own[2, ])
    fit[c("variance", "df")] <- lapply(found[c("variance", "df")], replace, !(found$variance > 0) %in% TRUE, NA)
  }
  fit
}

test_slopes <- function(units, model) {
  fit <- fit_slopes(units, model)
  tests <- test_contrast(fit)
  slope <- ifelse(is.na(tests$p), NA_real_, tests$estimate)
  data.frame(symbol = rownames(units$x), n = rowSums(!is.na(fit$values)), slope, lower = slope - tests$margin, upper = slope + tests$margin,
             r = slope / sqrt(slope^2 + fit$unscaled[, 1] * fit$own_variance * fit$own_df), tests[c("statistic", "df", "p")])
}
