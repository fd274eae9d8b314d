references <- unique(match(tolower(trimws(strsplit(steps$referenceGenes, ",")[[1]])), tolower(rownames(x))))
x <- sweep(x, 2, colMeans(x[references, , drop = FALSE]))
