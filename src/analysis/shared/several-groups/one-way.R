# Prepares `x`, and defines `by_symbol` and `by_pair`. Both hand their functions one symbol's values `v` and
# its factor `group`, without missing values or empty groups.
source("analysis/prepare/analysed-values.R")
source("analysis/results/testing.R")

membership <- integer(ncol(x))
for (index in seq_along(groups)) membership[groups[[index]]] <- index
each_symbol <- function(f) lapply(seq_len(nrow(x)), function(row) {
  present <- !is.na(x[row, ])
  f(unname(x[row, present]), factor(membership[present]))
})

# test returns the numbers named by keys.
by_symbol <- function(testable, keys, test, centre) {
  rows <- each_symbol(function(v, group) c(length(v), if (testable(v, group)) test(v, group) else rep(NA, length(keys))))
  table <- setNames(data.frame(rownames(x), do.call(rbind, rows)), c("symbol", "n", keys))
  table$p_adj <- correct(table$p)
  for (index in seq_along(groups))
    table[[paste0(centre, "_", names(groups)[index])]] <- apply(x[, groups[[index]], drop = FALSE], 1, centre, na.rm = TRUE)
  table
}

# test is also given the levels a and b of every pair, and returns a matrix with a column for each key.
by_pair <- function(testable, keys, test) {
  rows <- each_symbol(function(v, group) {
    if (!testable(v, group)) return(matrix(NA_real_, 1, 2 + length(keys)))
    pairs <- combn(levels(group), 2)
    unname(cbind(as.numeric(pairs[1, ]), as.numeric(pairs[2, ]), test(v, group, pairs[1, ], pairs[2, ])))
  })
  table <- setNames(data.frame(rep(rownames(x), sapply(rows, nrow)), do.call(rbind, rows)), c("symbol", "a", "b", keys))
  table$a <- names(groups)[as.integer(table$a)]
  table$b <- names(groups)[as.integer(table$b)]
  table
}
