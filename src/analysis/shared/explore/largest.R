indexes_of_largest <- function(scores, count) {
  positive <- unname(which(scores > 0))
  if (length(positive) <= count) return(positive)
  cut <- sort(scores[positive], decreasing = TRUE)[count]
  above <- which(scores > cut * (1 + 1e-9))
  tied <- setdiff(which(scores >= cut * (1 - 1e-9)), above)
  unname(sort(c(above, head(tied, count - length(above)))))
}
