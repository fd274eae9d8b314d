# Defines `summary_table(values)`, of a matrix with the columns of `x`. With no groups, it makes one of every sample.
if (length(groups) == 0) groups <- list("All samples" = seq_len(ncol(x)))
summary_table <- function(values) {
  summarise <- function(v) {
    v <- v[!is.na(v)]
    sem <- sd(v) / sqrt(length(v))
    margin <- if (length(v) > 1) qt(0.975, length(v) - 1) * sem else NA
    c(length(v), mean(v), sd(v), sem, mean(v) - margin, mean(v) + margin, quantile(v, names = FALSE))
  }
  places <- expand.grid(group = seq_along(groups), row = seq_len(nrow(values)))
  numbers <- t(mapply(function(group, row) summarise(values[row, groups[[group]]]), places$group, places$row))
  colnames(numbers) <- c("n", "mean", "sd", "sem", "lower", "upper", "min", "q1", "median", "q3", "max")
  data.frame(symbol = rownames(values)[places$row], group = names(groups)[places$group], numbers)
}
