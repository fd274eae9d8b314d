source("analysis/prepare/analysed-values.R")

x <- x[kept, , drop = FALSE]
# The preparation notes the gaps before it fills them in.
if (is.null(steps$impute)) gaps <- is.na(x)
values <- data.frame(rownames(x), x)
names(values) <- c("symbol", sub("^symbol$", "symbol (sample)", meta$Sample_ID))
cells <- which(t(!is.na(x) & gaps[match(rownames(x), rownames(gaps)), match(colnames(x), colnames(gaps)), drop = FALSE]), arr.ind = TRUE)
list(values = values, imputed = data.frame(symbol = rownames(x)[cells[, 2]], sample = meta$Sample_ID[cells[, 1]], value = t(x)[cells]))
