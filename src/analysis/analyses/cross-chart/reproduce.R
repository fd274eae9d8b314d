source("analysis/shared/multi-data/all-types.R")
source("analysis/shared/multi-data/matches.R")

summaries <- Map(function(type, own) with(type, {
  source("analysis/prepare/analysed-values.R")
  has <- which(!is.na(own))
  do.call(rbind, lapply(if (length(groups) > 0) groups else list(seq_len(ncol(x))), function(members) {
    values <- x[own[has], members, drop = FALSE]
    data.frame(place = has, n = rowSums(!is.na(values)), mean = rowMeans(values, na.rm = TRUE),
               sd = vapply(seq_along(has), function(row) sd(values[row, ], na.rm = TRUE), 0), row.names = NULL)
  }))
}), unname(types), rows)
values <- do.call(rbind, summaries)
values <- values[order(values$place), ]
list(values = data.frame(symbol = symbols[values$place], values[-1]))
