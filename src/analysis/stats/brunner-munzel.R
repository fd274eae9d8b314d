# Brunner and Munzel (2000): each group's part of the variance of W, from where its values lie in the other group.
placement_parts <- function(u, w) {
  ranks <- rank(c(u, w))
  c(length(u) * var(head(ranks, length(u)) - rank(u)), length(w) * var(tail(ranks, length(w)) - rank(w)))
}
understates_variance <- function(u, w) {
  sizes <- c(length(u), length(w))
  isTRUE(sum(placement_parts(u, w)) > 1.25 * prod(sizes) / sum(sizes) * var(rank(c(u, w))))
}
brunner_munzel <- function(u, w) {
  parts <- placement_parts(u, w)
  statistic <- (sum(tail(rank(c(u, w)), length(w))) - length(w) * (length(u) + length(w) + 1) / 2) / sqrt(sum(parts))
  df <- sum(parts)^2 / sum(parts^2 / (c(length(u), length(w)) - 1))
  list(test = "brunner-munzel", statistic = statistic, p = 2 * pt(-abs(statistic), df), df = df)
}
