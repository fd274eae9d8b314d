gaps <- is.na(x)
measured <- t(x)
for (row in which(!complete.cases(x))) {
  distances <- signif(colMeans((measured - measured[, row])^2, na.rm = TRUE), 10)
  nearest <- order(distances, na.last = NA)
  for (column in which(is.na(x[row, ]))) {
    donors <- measured[column, nearest]
    x[row, column] <- mean(head(donors[!is.na(donors)], steps$imputeNeighbours))
  }
}
