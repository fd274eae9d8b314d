source("analysis/shared/several-groups/one-way.R")
source("analysis/shared/sheet/summaries.R")

model <- models[[1]]
# A sample with a blank in the second factor is left out.
model$needed <- c(model$needed, parameters$factor)
units <- model_units(x, meta, groups, scale, model)
first <- units$group
second <- units$meta[[parameters$factor]]

effects <- c("group", "factor", "interaction")
keys <- c("n", outer(effects, c("f_", "p_", "df_", "partial_eta_squared_"), function(effect, kind) paste0(kind, effect)), "df_within")
plain_tests <- function(v) {
  a <- factor(first[!is.na(v)])
  b <- factor(second[!is.na(v)])
  v <- v[!is.na(v)]
  if (min(nlevels(a), nlevels(b)) < 2 || any(table(a, b) == 0) || all(tapply(v, list(a, b), constant)))
    return(c(length(v), rep(NA, length(keys) - 1)))
  # Dropping each term from a model with sum-to-zero contrasts gives the type III tests.
  fit <- lm(v - v[1] ~ a * b, contrasts = list(a = "contr.sum", b = "contr.sum"))
  tests <- suppressWarnings(drop1(fit, ~ a + b + a:b, test = "F"))[-1, ]
  c(length(v), tests[["F value"]], tests[["Pr(>F)"]], tests$Df, tests[["Sum of Sq"]] / tests$RSS, df.residual(fit))
}

# Brunner, Dette and Munk's statistic, with a variance for each combination: F, p and both degrees of freedom.
unpooled_tests <- function(v) {
  by_cell <- function(summary) tapply(v[!is.na(v)], list(first[!is.na(v)], second[!is.na(v)]), summary)
  means <- by_cell(mean)
  errors <- c(by_cell(var) / by_cell(length))
  df2 <- sum(errors)^2 / sum(errors^2 / (c(by_cell(length)) - 1))
  part <- function(levels, is_tested) if (is_tested) diag(levels) - 1 / levels else matrix(1 / levels, levels, levels)
  tests <- mapply(function(of_first, of_second) {
    projection <- part(ncol(means), of_second) %x% part(nrow(means), of_first)
    expected <- sum(diag(projection) * errors)
    f <- drop(c(means) %*% projection %*% c(means)) / expected
    df1 <- expected^2 / sum(projection^2 * outer(errors, errors))
    c(f, pf(f, df1, df2, lower.tail = FALSE), df1)
  }, c(TRUE, FALSE, TRUE), c(FALSE, TRUE, TRUE))
  c(t(tests), df2)
}

# A main effect is averaged with equal weights over the other factor.
effect_tests <- function() {
  later <- seq_along(units$groups)[-1]
  levels <- seq_along(model$crossedLevels)
  of_groups <- sapply(later, function(group) rowMeans(sapply(levels, function(level) between(units, 1, group, level))))
  of_levels <- sapply(levels[-1], function(level) (seq_len(ncol(units$question)) == length(later) + level - 1) +
    rowSums(sapply(later, function(group) between(units, 1, group, level) - between(units, 1, group))) / length(units$groups))
  tests <- Map(function(effect, contrasts) {
    fit <- fit_model(units, model, contrasts)
    found <- if (effect %in% model$repeated) test_within_subjects(fit, units, model, effect != c("factor", "group")) else test_jointly(fit)
    sized <- if (is.null(fit$errors)) found else test_jointly(replace(fit, "errors", NULL))
    cbind(found, size = with(sized, 1 / (1 + df2 / (statistic * df1))))
  }, effects, list(of_groups, of_levels, units$tested))
  each <- function(key) do.call(cbind, lapply(tests, "[[", key))
  numbers <- cbind(each("statistic"), each("p"), each("df1"), each("size"), tests[[3]]$df2, each("df2"), each("epsilon"))
  numbers[!complete.cases(numbers), ] <- NA
  cbind(rowSums(!is.na(units$x)), numbers)
}

numbers <- if (model$method == "plain") t(apply(units$x, 1, plain_tests)) else effect_tests()
for (row in which(rownames(x) %in% model$unpooled)) numbers[row, c(2:10, 14)] <- unpooled_tests(units$x[row, ])
table <- setNames(data.frame(rownames(x), numbers), c("symbol", keys, if (model$method != "plain") paste0("df_error_", effects), sprintf("epsilon_%s", model$repeated)))
for (effect in effects) table[[paste0("p_adj_", effect)]] <- correct(table[[paste0("p_", effect)]])
if (length(models) == 1) return(list("two-way-anova" = table))

# The comparisons are planned pairs among the combinations.
combinations <- expand.grid(level = models[[2]]$levels, group = names(groups), stringsAsFactors = FALSE)
cells <- with(combinations, setNames(Map(function(group, level) intersect(groups[[group]], which(meta[[parameters$factor]] == level)), group, level), paste0(group, ", ", level)))
list("two-way-anova" = table, within = one_way(models[[2]], TRUE, model_units(x, meta, cells, scale, models[[2]]))$pairs)
