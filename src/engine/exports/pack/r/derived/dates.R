days_between <- function(start, end) as.numeric(as.Date(end)) - as.numeric(as.Date(start))
