sign_of_largest <- function(v) if (v[which(abs(v) >= max(abs(v)) * (1 - 1e-9))[1]] < 0) -1 else 1
