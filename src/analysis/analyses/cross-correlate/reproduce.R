source("analysis/stats/correlation-test.R")
source("analysis/shared/multi-data/all-types.R")
source("analysis/shared/multi-data/matches.R")
source("analysis/shared/multi-data/shared-values.R")

tests <- mapply(function(a, b) correlation_test(values[[1]][a, ], values[[2]][b, ], parameters$method), rows[[1]], rows[[2]])
list(correlations = data.frame(symbol = symbols, t(tests), p_adj = p.adjust(tests["p", ], "BH")))
