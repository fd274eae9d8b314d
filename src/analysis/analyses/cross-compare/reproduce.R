source("analysis/shared/multi-data/all-types.R")
source("analysis/shared/multi-data/matches.R")

compare_type <- function(x, meta, groups, scale, steps, model) {
  source("analysis/shared/two-groups/comparison.R")
  comparison[c("log2_fc", "p", "p_adj")]
}
sides <- Map(function(type, rows, number) {
  table <- do.call(compare_type, c(type, list(model = models[[number]])))[rows, ]
  setNames(table, paste0(names(table), "_", number))
}, types, rows, 1:2)
list(changes = cbind(symbol = symbols, sides[[1]], sides[[2]]))
