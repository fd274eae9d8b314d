if_else <- function(test, yes, no) ifelse(rep_len(test, nrow(sheet)), yes, no)
first_of <- function(...) Reduce(function(one, other) if_else(is.na(one), other, one), list(...))
