gaps <- is.na(x)
for (row in which(!complete.cases(x))) {
  present <- x[row, !is.na(x[row, ]) & (scale == "log2" | x[row, ] > 0)]
  if (length(present) > 0) x[row, is.na(x[row, ])] <- if (scale == "log2") min(present) - 1 else min(present) / 2
}
