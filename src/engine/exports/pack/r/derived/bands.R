# Each band includes its lower bound.
bands <- function(x, cuts, labels) labels[findInterval(x, cuts) + 1]
