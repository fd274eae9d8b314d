# For each row, the mean of the controls that share its values of `...`. Excluded samples are no controls.
control_mean <- function(x, is_control, ...) {
  within <- list(rep("", nrow(sheet)), ...)
  set <- ifelse(Reduce(`|`, lapply(within, is.na)), NA, do.call(paste, c(within, sep = "\r")))
  set <- match(set, unique(set[!is.na(set)]))
  used <- is_control %in% TRUE & !is.na(x) & !sheet[[1]] %in% excluded_samples
  as.vector(tapply(x[used], set[used], mean)[as.character(set)])
}
