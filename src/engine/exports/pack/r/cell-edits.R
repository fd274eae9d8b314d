# The table of samples is text, in which "" is missing.
cells <- function(table, name) table[[match(name, names(table))]]
`cells<-` <- function(table, name, rows = table[[1]], value) {
  columns <- unclass(table)
  at <- match(name, names(columns), nomatch = length(columns) + 1)
  if (at > length(columns)) columns[[at]] <- rep("", nrow(table))
  names(columns)[at] <- name
  columns[[at]][match(rows, table[[1]])] <- ifelse(is.na(value), "", value)
  structure(columns, class = "data.frame")
}
add_rows <- function(table, ids) {
  columns <- lapply(unclass(table), c, rep("", length(ids)))
  columns[[1]] <- c(table[[1]], ids)
  structure(columns, class = "data.frame", row.names = seq_along(columns[[1]]))
}
recode <- function(text, from, to) ifelse(text %in% from, to[match(text, from)], text)
