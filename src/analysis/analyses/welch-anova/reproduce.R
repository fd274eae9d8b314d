source("analysis/shared/several-groups/one-way.R")
source("analysis/shared/several-groups/range-tests.R")

testable <- function(v, group) nlevels(group) >= 2 && !any(tapply(v, group, constant))
keys <- c("f", "p", "df_between", "df_within", "omega_squared")
tables <- list("welch-anova" = by_symbol(testable, keys, centre = "mean", function(v, group) {
  fit <- oneway.test(I(v - v[1]) ~ group)
  excess <- fit$parameter[1] * (fit$statistic - 1)
  c(fit$statistic, fit$p.value, fit$parameter, excess / (excess + length(v)))
}))
if (parameters$gamesHowell) {
  tables[["games-howell"]] <- with_range_tests(by_pair(testable, c("diff", "se", "k", "df"), function(v, group, a, b) {
    t(mapply(function(a, b) {
      fit <- t.test(v[group == b] - v[1], v[group == a] - v[1])
      c(-diff(fit$estimate), fit$stderr, nlevels(group), fit$parameter)
    }, a, b))
  }))
}
tables
