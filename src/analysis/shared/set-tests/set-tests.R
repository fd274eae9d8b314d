# Defines `test_sets` and `judge_sets`. The standardised-sum test is refitted here, and the comparison with the other genes is limma's.
source("analysis/results/testing.R")
source("analysis/shared/enrichment/sets.R")
source("analysis/shared/model/slopes.R")

# What the design leaves of a gene, over its spread. A missing value counts as 0.
standardised_about <- function(v, design) {
  left <- least_squares(v, design, rep(1, length(v)))
  replace(numeric(length(v)), !is.na(v), if (isTRUE(left$variance > 0)) left$residuals / sqrt(left$variance) else 0)
}

t_test_of <- function(estimate, variance, df) {
  statistic <- estimate / sqrt(variance)
  unname(if (is.finite(statistic) && isTRUE(df > 0)) c(statistic, df, 2 * pt(-abs(statistic), df)) else c(NA, NA, 1))
}

# The least-squares contrast. Its variance is a blend of the mean squares within and between subjects.
with_random_subjects <- function(score, design, subject, weights, contrast) {
  influences <- drop(contrast %*% MASS::ginv(design * sqrt(weights)))
  squares <- mean_squares(score, design, subject, weights)
  own <- sum(influences^2)
  shared <- sum(rowsum(influences, subject)^2)
  of_between <- if (shared > 1e-12 * own) shared / squares[["size"]] else 0
  blend <- if (squares[["within_df"]] > 0) c(max(0, own - of_between), of_between) else c(0, max(own, of_between))
  used <- !blend %in% 0
  satterthwaite <- function(parts) sum(parts)^2 / sum(parts^2 / squares[c("within_df", "between_df")][used])
  parts <- (blend * squares[c("within", "between")])[used]
  t_test_of(sum(influences * sqrt(weights) * score), sum(parts), min(satterthwaite(blend[used]), satterthwaite(parts)))
}

# `contrasts` has a column for each, and `labels` names them in the tables; NULL for one alone. The symbol `along` is in no set.
test_sets <- function(units, model, contrasts, labels = NULL, along = "") {
  fit <- fit_slopes(units, model, contrasts)
  tests <- lapply(seq_len(ncol(contrasts)), function(index) within(test_contrast(fit, index), p[rownames(units$x) == along] <- NA))
  design <- fit$design
  is_random <- model$subjects == "random"
  by_subject <- isTRUE(model$bySubject)
  weights <- 1 / fit$ratios
  contrasts <- rbind(0, contrasts, matrix(0, ncol(design) - 1 - nrow(contrasts), ncol(contrasts)))
  without <- lapply(seq_along(tests), function(index) {
    columns <- design %*% qr.Q(qr(contrasts[, index]), complete = TRUE)[, -1, drop = FALSE]
    replace(columns, abs(columns) < 1e-12, 0)
  })
  judge_sets(fit$values, tests, function(index, v) standardised_about(v, without[[index]]), function(index, score) {
    if (is_random && !by_subject) return(with_random_subjects(score, design, units$subject, weights, contrasts[, index]))
    whole <- least_squares(score, design, weights)
    noise <- if (by_subject) own_slopes(score, cbind(1, design %*% contrasts[, index], without[[index]]), weights, units$subject, if (is_random) 0 else NA) else
      c(whole$variance, whole$df.residual)
    with(contrasts_of(whole, contrasts[, index, drop = FALSE]), t_test_of(estimate, unscaled * noise[1], noise[2]))
  }, labels)
}

# `tests` has each symbol's estimate and p, for each contrast. Both functions take the contrast's index:
# `standardise` also a symbol's values, and `test_score` a set's scores, of which it gives the statistic, df and p.
judge_sets <- function(values, tests, standardise, test_score, labels = NULL) {
  sets <- read_sets("tested-")
  rows <- which(Reduce("&", lapply(tests, function(test) !is.na(test$p))))
  stopifnot(identical(rownames(values)[rows], sets$genes$symbol))
  gene <- match(sets$genes$gene, sets$universe)
  by_gene <- function(values) rowsum(values, gene) / tabulate(gene)
  found <- lapply(seq_along(tests), function(index) {
    standardised <- by_gene(t(apply(values[rows, , drop = FALSE], 1, function(v) standardise(index, v))))
    change <- vapply(sets$members, function(set) test_score(index, colMeans(standardised[set, , drop = FALSE])), numeric(3))
    test <- tests[[index]][rows, ]
    z <- drop(by_gene(-sign(test$estimate) * qnorm(pmax(test$p, 1e-300) / 2)))
    effects <- drop(by_gene(test$estimate))
    rest <- limma::cameraPR(z, unname(sets$members), inter.gene.cor = 0.01, sort = FALSE)
    table <- cbind(sets$terms, statistic = change[1, ], df = change[2, ], effect = vapply(sets$members, function(set) mean(effects[set]), 0))
    table$direction <- ifelse((table$statistic < 0) %in% TRUE, "down", "up")
    table$p_change <- change[3, ]
    table$p_rest <- ifelse(tolower(rest$Direction) == table$direction & is.finite(rest$PValue), rest$PValue, 1)
    table$p <- with(table, ifelse(parameters$standOut & p_rest >= 0.05, pmax(p_change, p_rest), p_change))
    table$p_adj <- correct(table$p)
    table$contrast <- labels[index]
    behind <- Map(function(set, way) set[way * z[set] > qnorm(0.975)], sets$members, ifelse(table$direction == "up", 1, -1))
    list(table = table, z = z, behind = behind)
  })
  table <- do.call(rbind, lapply(found, "[[", "table"))
  # Rows whose p differs only by rounding keep the order that Stars gave them.
  order_in <- function(id) order(match(paste(table$id, table$contrast), paste(reported(id)$id, reported(id)$contrast)))
  prominent <- order_in("set-details")
  list("gene-sets" = table[order_in("gene-sets"), ], "set-details" = table[prominent, ],
       "distinct-sets" = if (is.null(labels)) distinct_terms(table[prominent, ], found[[1]]$behind[prominent]),
       "set-genes" = cbind(sets$mapping, z = found[[1]]$z[gene]))
}
