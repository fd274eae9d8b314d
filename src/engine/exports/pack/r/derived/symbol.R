symbol_of <- function(table, symbol) {
  values <- lapply(unclass(table)[-1], `[`, match(symbol, table[[1]]))
  values <- unlist(Filter(is.numeric, values))
  unname(values[match(sheet[[1]], names(values))])
}
