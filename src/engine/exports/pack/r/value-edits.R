# Puts each value at its symbol and sample, in a table of values as it was read.
set_values <- function(table, symbols, samples, values) {
  columns <- unclass(table)
  values <- rep_len(values, length(symbols))
  rows <- match(symbols, columns[[1]])
  for (i in seq_along(rows)) {
    at <- match(samples[i], names(columns), nomatch = length(columns) + 1)
    if (at > length(columns)) columns[[at]] <- rep(NA_real_, nrow(table))
    names(columns)[at] <- samples[i]
    columns[[at]][rows[i]] <- values[i]
  }
  structure(columns, class = "data.frame")
}
