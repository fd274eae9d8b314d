source("analysis/shared/explore/symbol-choice.R")

z_score <- parameters$scaling == "z-score"
must_vary <- z_score || (parameters$distance == "correlation" && parameters$items != "samples")
used <- apply(x, 1, function(v) length(unique(v[!is.na(v)])) > must_vary)
y <- x[used, , drop = FALSE]
if (z_score) y <- t(base::scale(t(y)))

link <- function(rows, names, clusters) {
  d <- if (parameters$distance == "euclidean") dist(rows)
    else as.dist(1 - suppressWarnings(cor(t(rows), use = "pairwise.complete.obs")))
  # Rounded, so that distances that are equal on paper tie.
  if (parameters$distance == "correlation") d <- floor(d * 1e12 + 0.5) / 1e12
  d[is.na(d)] <- max(d, na.rm = TRUE)
  tree <- hclust(d, c(average = "average", complete = "complete", ward = "ward.D2")[[parameters$linkage]])
  name_of <- function(node) ifelse(node < 0, names[abs(node)], paste("Step", node))
  list(
    places = data.frame(cluster = unname(cutree(tree, min(clusters, nrow(rows)))), position = order(tree$order)),
    merges = data.frame(step = seq_along(tree$height), left = name_of(tree$merge[, 1]),
                        right = name_of(tree$merge[, 2]), height = tree$height)
  )
}
tables <- list()
if (parameters$items != "symbols") {
  by_all <- length(unlist(parameters$symbols)) == 0 && parameters$samplesBy == "all"
  placing <- if (by_all) every[variances > 0, , drop = FALSE] else y
  if (by_all && z_score) placing <- t(base::scale(t(placing)))
  samples <- link(t(placing), meta$Sample_ID, parameters$sampleClusters)
  tables$samples <- data.frame(sample = meta$Sample_ID, samples$places)
  tables[["sample-tree"]] <- samples$merges
}
if (parameters$items != "samples") {
  symbols <- link(y, rownames(y), parameters$symbolClusters)
  tables$symbols <- data.frame(symbol = rownames(x), symbols$places[match(rownames(x), rownames(y)), ])
  tables[["symbol-tree"]] <- symbols$merges
}
tables
