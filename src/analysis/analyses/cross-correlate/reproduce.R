source("analysis/stats/correlation-test.R")
source("analysis/shared/multi-data/all-types.R")
source("analysis/shared/multi-data/matches.R")
source("analysis/shared/multi-data/shared-values.R")
source("analysis/shared/explore/by-subject.R")

units <- lapply(values, by_subject, meta[match(shared, meta$Sample_ID), , drop = FALSE])
tests <- with(units[[1]], mapply(function(a, b) correlation_test(without_terms(x[a, ]), without_terms(units[[2]]$x[b, ]), method, df), rows[[1]], rows[[2]]))
list(correlations = data.frame(symbol = symbols, t(tests), p_adj = p.adjust(tests["p", ], "BH")))
