values <- x[parameters$symbols, , drop = FALSE]
if (!is.null(steps$impute)) values[gaps[match(rownames(values), rownames(gaps)), match(colnames(values), colnames(gaps)), drop = FALSE]] <- NA
usable <- !is.na(values) & values > c(parameters[["limitOfDetection"]], -Inf)[1]
table <- data.frame(symbol = rownames(values), usable = rowSums(usable), percent = 100 * rowMeans(usable))
for (index in seq_along(groups)) {
  within <- usable[, groups[[index]], drop = FALSE]
  table[paste0(c("usable_", "percent_"), names(groups)[index])] <- list(rowSums(within), 100 * rowMeans(within))
}
list(quantifiability = table,
     "usable-by-sample" = data.frame(sample = colnames(x), usable = colSums(usable), percent = 100 * colMeans(usable)))
