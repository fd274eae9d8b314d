share_of <- function(percent, count) max(1, ceiling(percent * count / 100 - 1e-9))
