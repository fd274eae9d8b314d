# Huynh and Feldt's epsilon, from the subjects that have every level of `within`, pooled over the levels of `between`.
huynh_feldt <- function(v, subject, within, between = rep(1, length(v))) {
  courses <- na.omit(tapply(v, list(subject, within), mean))
  stratum <- between[match(rownames(courses), subject)]
  free <- nrow(courses) - length(unique(stratum))
  df <- ncol(courses) - 1
  if (free < 2) return(1)
  changes <- courses - rowMeans(courses)
  spread <- crossprod(changes - apply(changes, 2, ave, stratum))
  epsilon <- sum(diag(spread))^2 / (df * sum(spread^2))
  spare <- free - df * epsilon
  if (isTRUE(spare > 0)) min(1, ((free + 1) * df * epsilon - 2) / (df * spare)) else 1
}
