# Each variant is run in full, and each subject is left out by fitting again, where Stars updates the fit.
source("analysis/prepare/prepare-again.R")
compare <- function(x, scale, steps, model) {
  source("analysis/shared/two-groups/comparison.R")
  comparison$basis <- ifelse(comparison$test %in% c("absence", "fisher"), "absence",
                             ifelse(comparison$test %in% c("mann-whitney", "wilcoxon", "brunner-munzel"), "ranks", "values"))
  comparison$t <- with(comparison, ifelse(basis == "values", abs(statistic), -qnorm(pmax(p, 1e-300) / 2)))
  comparison$t_df <- with(comparison, ifelse(basis == "values", df, Inf))
  comparison$sign <- with(comparison, sign(ifelse(basis == "absence", n_b - n_a, difference)))
  environment()
}
original <- compare(x, scale, steps, models[[1]])
everything <- original$comparison
rows <- which(everything$p_adj < 0.05)
hits <- everything[rows, ]
tested <- sum(!is.na(everything$p))
boundary <- switch(parameters$correct, none = 0.05, bh = 0.05 * max(1, length(rows)) / tested, 0.05 / tested)

shows_half <- function(share, t, df) (t > 0 & share * (1 - qt(0.975, df) / t) >= 0.5) %in% TRUE
standing <- function(significant, share) ifelse((significant & share > 0) %in% TRUE, ifelse(share >= 0.5 - 1e-9, "holds", "lost"),
                                                ifelse((share >= 2 / 3 - 1e-9) %in% TRUE, "lost", "gone"))
at_full_precision <- function(hit, share, sharpening) {
  t <- hit$t * share * pmax(1, sharpening, na.rm = TRUE)
  standing(shows_half(share, t, hit$t_df) | 2 * pt(-abs(t), hit$t_df) <= boundary * (1 + 1e-9), share)
}

# Other choices
abundance <- with(everything, ifelse(is.na(p), NA, signif(pmax(mean_a, mean_b, na.rm = TRUE), 10)))
level_at <- function(share) sort(abundance)[floor(share * tested) + 1]
faint <- level_at(0.25)
is_extreme <- function(mean) (signif(mean, 10) < level_at(0.025) | signif(mean, 10) > level_at(1 - 0.025)) %in% TRUE
under_choice <- function(model) {
  values <- list(x = x, scale = scale)
  if (model$keeps != "") values$x <- x[which(if (model$keeps == "abundant") abundance >= faint else complete.cases(x)), , drop = FALSE]
  if (model$step != "") {
    steps[[model$step]] <- model$setting
    values <- prepare_again(unprepared$x, unprepared$scale, steps, model$stages)
  }
  rerun <- compare(values$x, values$scale, steps, model)
  now <- rerun$comparison[match(hits$symbol, rerun$comparison$symbol), ]
  agrees <- as.numeric(now$sign == hits$sign)
  share <- ifelse(hits$basis == "values" & now$basis == "values", now$difference / hits$difference, agrees)
  found <- if (model$kind %in% c("normalisation", "filter"))
    standing(now$p_adj < 0.05 | (now$basis == "values" & shows_half(share, now$t, now$t_df)), share)
    else standing(now$p < 0.05, if (model$kind == "missing") share else agrees)
  if (model$kind == "covariate")
    found <- ifelse(hits$basis == "absence", found, at_full_precision(hits, share, now$t / (hits$t * share)))
  found[is.na(now$p)] <- "gone"
  is_low <- function(mean, filled) filled == 0 | !(signif(mean, 10) > faint) %in% TRUE
  least_p <- if (rerun$paired) 2^(1 - now$n_a) else 2 / choose(now$n_a + now$n_b, now$n_a)
  suits <- switch(model$kind,
    normalisation = model$setting != "quantile" | !(is_extreme(hits$mean_a) | is_extreme(hits$mean_b)),
    filling = is_low(hits$mean_a, now$n_a - hits$n_a) & is_low(hits$mean_b, now$n_b - hits$n_b),
    test = hits$basis == "values" & if (model$test == "mann-whitney") least_p < 0.01 else now$df >= 4 - 1e-9,
    TRUE)
  ifelse((suits & !is.na(if (model$kind == "missing") now$symbol else now$p)) %in% TRUE, found, NA)
}

# Each subject left out
subject <- original$units$subject
fit <- original$fit
if (is.null(fit)) fit <- original$fit_model(original$units, original$model)
contrast <- cbind(as.numeric(seq_len(ncol(fit$design)) == 2))
is_random <- original$model$subjects == "random"
prior <- if (is.null(fit$prior)) list(df.prior = 0, var.prior = 0) else fit$prior
moderated <- function(found) with(prior, if (df.prior == Inf) var.prior else
  (df.prior * var.prior + found$squares * (found$df.residual > 0)) / (df.prior + found$df.residual))
without_subjects <- function(row) {
  v <- fit$values[row, ]
  if (everything$basis[row] == "ranks" && original$paired) {
    d <- signif(v[original$b] - v[original$a], 10)
    d[d == 0] <- NA
    v[c(original$a, original$b)] <- c(0 * d, sign(d) * rank(abs(d), na.last = "keep"))
  } else if (everything$basis[row] == "ranks") v <- rank(signif(v, 10), na.last = "keep")
  correlation <- 0
  if (is_random && everything$basis[row] != "absence") correlation <- with(as.list(original$mean_squares(v, fit$design, subject, 1 / fit$ratios)),
    if (isTRUE(between > within && !is.na(size))) min(0.999, 1 - within / (within + (between - within) / size)) else 0)
  refit <- function(v) {
    found <- original$least_squares(v, fit$design, if (is_random) 1 / fit$ratios else fit$weights[row, ], subject, correlation)
    c(found, with(original$contrasts_of(found, contrast), list(size = if (estimable) estimate else NA)))
  }
  whole <- refit(v)
  vapply(unique(subject), function(own) {
    if (everything$basis[row] == "absence" || is.na(whole$size) || all(is.na(v[subject == own]))) return(NA_character_)
    rest <- refit(replace(v, subject == own, NA))
    at_full_precision(everything[row, ], rest$size / whole$size, sqrt(moderated(whole) / moderated(rest)))
  }, "")
}

standings <- if (length(rows) == 0) matrix("", 0, 0) else
  cbind(do.call(cbind, lapply(models[-1], under_choice)), do.call(rbind, lapply(rows, without_subjects)))
survives <- rowMeans(standings == "holds", na.rm = TRUE)
verdict <- ifelse(rowSums(standings == "gone", na.rm = TRUE) > 0 | (survives < 0.5) %in% TRUE, "fragile",
                  ifelse(survives %in% 1, "robust", "sensitive"))
list(robustness = data.frame(hits[c("symbol", "log2_fc", "p_adj")], survives, verdict),
     variants = data.frame(hits_lost = colSums(standings != "holds", na.rm = TRUE)))
