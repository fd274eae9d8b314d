source("analysis/shared/several-groups/one-way.R")
source("analysis/shared/several-groups/range-tests.R")

testable <- function(v, group) nlevels(group) >= 2 && !all(tapply(v, group, constant))
keys <- c("f", "p", "df_between", "df_within", "eta_squared", "omega_squared")
tables <- list(anova = by_symbol(testable, keys, centre = "mean", function(v, group) {
  fit <- suppressWarnings(anova(lm(v - v[1] ~ group)))
  squares <- fit[["Sum Sq"]]
  error <- fit[["Mean Sq"]][2]
  c(fit[["F value"]][1], fit[["Pr(>F)"]][1], fit$Df, squares[1] / sum(squares),
    (squares[1] - fit$Df[1] * error) / (sum(squares) + error))
}))
if (parameters$tukey) tables$tukey <- with_range_tests(by_pair(testable, c("diff", "se", "k", "df"), function(v, group, a, b) {
  fit <- lm(v - v[1] ~ group)
  means <- tapply(v - v[1], group, mean)
  n <- c(table(group))
  cbind(means[b] - means[a], sigma(fit) * sqrt(1 / n[a] + 1 / n[b]), nlevels(group), df.residual(fit))
}))
tables
