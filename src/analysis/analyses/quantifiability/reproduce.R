x <- x[parameters$symbols, , drop = FALSE]
if (!is.null(steps$impute)) x[gaps[match(rownames(x), rownames(gaps)), match(colnames(x), colnames(gaps)), drop = FALSE]] <- NA
usable_in <- function(values) !is.na(values) & values > c(parameters[["limitOfDetection"]], -Inf)[1]
by_sample <- data.frame(sample = colnames(x), usable = colSums(usable_in(x)), percent = 100 * colMeans(usable_in(x)))
source("analysis/shared/model/subject-values.R")
usable <- usable_in(x)
table <- data.frame(symbol = rownames(x), usable = rowSums(usable), percent = 100 * rowMeans(usable))
for (index in seq_along(groups)) {
  within <- usable[, groups[[index]], drop = FALSE]
  table[paste0(c("usable_", "percent_"), names(groups)[index])] <- list(rowSums(within), 100 * rowMeans(within))
}
list(quantifiability = table, "usable-by-sample" = by_sample)
