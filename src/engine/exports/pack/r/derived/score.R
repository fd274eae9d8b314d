# The mean of the items that have a value, where at least `least` have one.
item_mean <- function(least, ...) {
  items <- cbind(..., deparse.level = 0)
  ifelse(rowSums(!is.na(items)) >= least, rowMeans(items, na.rm = TRUE), NA)
}
# A sum with unanswered items is prorated.
item_sum <- function(least, ...) {
  items <- cbind(..., deparse.level = 0)
  answered <- rowSums(!is.na(items))
  ifelse(answered >= least, rowSums(items, na.rm = TRUE) * (ncol(items) / answered), NA)
}
