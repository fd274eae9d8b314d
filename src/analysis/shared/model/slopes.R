# Defines `test_slopes(units, model)`: each symbol's slope along the predictor, and the correlation that goes with it.
source("analysis/shared/model/model.R")

test_slopes <- function(units, model) {
  fit <- fit_model(units, model)
  tests <- test_contrast(fit)
  slope <- ifelse(is.na(tests$p), NA_real_, tests$estimate)
  data.frame(symbol = rownames(units$x), n = rowSums(!is.na(fit$values)), slope, lower = slope - tests$margin, upper = slope + tests$margin,
             r = slope / sqrt(slope^2 + fit$unscaled[, 1] * fit$own_variance * fit$own_df), tests[c("statistic", "df", "p")])
}
