source("analysis/shared/model/subject-values.R")
source("analysis/prepare/analysed-values.R")
source("analysis/shared/explore/summary.R")

table <- summary_table(x[parameters$symbols, , drop = FALSE])
table$cv <- ifelse(table$mean > 1e-12 * table$sd, 100 * table$sd / table$mean, NA)
if (scale == "log2") table$geometric_cv <- 100 * sqrt(expm1((table$sd * log(2))^2))
list(descriptives = table)
