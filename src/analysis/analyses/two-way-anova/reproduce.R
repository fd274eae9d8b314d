# A sample with a blank in the second factor is left out.
filled <- meta[[parameters$factor]] != ""
groups <- lapply(groups, function(members) match(members[filled[members]], which(filled)))
x <- x[, filled, drop = FALSE]
second <- meta[[parameters$factor]][filled]
first <- integer(ncol(x))
for (index in seq_along(groups)) first[groups[[index]]] <- index
source("analysis/prepare/analysed-values.R")
source("analysis/results/testing.R")

effects <- c("group", "factor", "interaction")
keys <- c("n", outer(effects, c("f_", "p_", "df_", "partial_eta_squared_"), function(effect, kind) paste0(kind, effect)), "df_within")
numbers <- t(apply(x, 1, function(v) {
  a <- factor(first[!is.na(v)])
  b <- factor(second[!is.na(v)])
  v <- v[!is.na(v)]
  if (min(nlevels(a), nlevels(b)) < 2 || any(table(a, b) == 0) || all(tapply(v, list(a, b), constant)))
    return(c(length(v), rep(NA, length(keys) - 1)))
  # Dropping each term from a model with sum-to-zero contrasts gives the type III tests.
  fit <- lm(v - v[1] ~ a * b, contrasts = list(a = "contr.sum", b = "contr.sum"))
  tests <- suppressWarnings(drop1(fit, ~ a + b + a:b, test = "F"))[-1, ]
  c(length(v), tests[["F value"]], tests[["Pr(>F)"]], tests$Df, tests[["Sum of Sq"]] / tests$RSS, df.residual(fit))
}))
table <- setNames(data.frame(rownames(x), numbers), c("symbol", keys))
for (effect in effects) table[[paste0("p_adj_", effect)]] <- correct(table[[paste0("p_", effect)]])
list("two-way-anova" = table)
