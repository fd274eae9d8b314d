x <- Matrix::drop0(x)
is_scaled <- any(x@x < 0)
is_counts <- scale != "log2"
unknown <- rep(NA_real_, ncol(x))
counts <- if (is_counts) Matrix::colSums(x) else unknown
genes <- if (is_scaled) unknown else diff(x@p)
is_mt <- grepl("^(mt[-:_.].+|mt(nd[1-6]|nd4l|co[1-3]|cyb|atp[68])|nd[1-6]|nd4l|cox[1-3]|cytb|atp[68]|nduo-[1-6]|ndfl-4|ctc-[1-3]|ctb-1|atp-6|atmg[0-9]{5})$",
               rownames(x), ignore.case = TRUE)
mitochondrial <- if (any(is_mt)) 100 * Matrix::colSums(x[is_mt, , drop = FALSE]) / counts else unknown
or <- function(value, otherwise) if (is.null(value)) otherwise else value
typical <- sort(genes)[ceiling(length(genes) / 2)]
reason <- rep(NA_character_, ncol(x))
reason[which(mitochondrial > parameters$maxMitochondrial)] <- "High mitochondrial share"
reason[which(counts < or(parameters$minCounts, 0))] <- "Too few counts"
reason[which(genes > or(parameters$maxGenes, Inf))] <- "Too many genes"
reason[which(genes < or(parameters$minGenes, max(1, min(200, floor(typical / 4)))))] <- "Too few genes"
kept <- is.na(reason)

# Clusters and the map come from random steps, so they are taken from Stars. All else is recomputed.
cells <- reported("cells")
cells$cell <- colnames(x)[kept]
labels <- reported("clusters")$cluster
cluster <- factor(cells$cluster, labels)
sizes <- tabulate(cluster, length(labels))

by_gene <- Matrix::t(x[, kept])
per_depth <- function(gene) {
  at <- by_gene@p[gene] + seq_len(by_gene@p[gene + 1] - by_gene@p[gene])
  values <- replace(numeric(sum(kept)), by_gene@i[at] + 1, by_gene@x[at])
  if (is_counts) values / counts[kept] * 10000 else values
}
tested <- which(diff(by_gene@p) >= 3)
# The genes that are higher in each level of a factor than in all other cells, best first.
best_of <- function(part) {
  n <- tabulate(part, nlevels(part))
  each_level <- function(measure) matrix(vapply(tested, function(gene) rowsum(measure(per_depth(gene)), part)[, 1], numeric(length(n))), length(n))
  auc <- (each_level(rank) - n * (n + 1) / 2) / (n * (sum(n) - n))
  detected <- each_level(function(values) as.numeric(values > 0))
  lapply(seq_along(n), function(k) {
    higher <- which(auc[k, ] > 0.5 & detected[k, ] / n[k] >= 0.1)
    tested[higher[order(-auc[k, higher])]]
  })
}
marker <- function(gene, inside, label) {
  values <- per_depth(gene)
  logged <- if (is_counts) log1p(values) else values
  test <- wilcox.test(logged[inside], logged[!inside], exact = FALSE)
  ratio <- (sum(values[inside]) + 1) / sum(inside) / ((sum(values[!inside]) + 1) / sum(!inside))
  data.frame(symbol = rownames(x)[gene], cluster = label, auc = unname(test$statistic) / sum(inside) / sum(!inside),
             log2_fc = if (is_counts) log2(ratio) else NA, percent_in = 100 * mean(values[inside] > 0),
             percent_out = 100 * mean(values[!inside] > 0), p = test$p.value, p_adj = min(1, test$p.value * length(tested)))
}
markers_of <- function(part, best, labels) {
  rows <- lapply(seq_along(labels), function(k) lapply(head(best[[k]], parameters$markers), marker, as.integer(part) == k, labels[k]))
  or(do.call(rbind, unlist(rows, recursive = FALSE)), reported("markers")[0, ])
}
best <- best_of(cluster)
group_markers <- if (parameters$useGroups == "mark" && length(groups) > 0) {
  group <- factor(replace(rep(length(groups) + 1, ncol(x)), unlist(groups), rep(seq_along(groups), lengths(groups)))[kept])
  found <- markers_of(group, best_of(group), names(groups))
  list("group-markers" = data.frame(found["symbol"], group = found$cluster, found[c("auc", "log2_fc", "percent_in", "percent_out")]))
}
c(list(
  cells = cells,
  markers = markers_of(cluster, best, labels),
  clusters = data.frame(cluster = labels, cells = sizes, percent = 100 * sizes / sum(sizes),
                        markers = vapply(best, function(rows) paste(rownames(x)[head(rows, 5)], collapse = ", "), "")),
  quality = data.frame(cell = colnames(x), counts = counts, genes = genes, mitochondrial_percent = mitochondrial, reason = reason)
), group_markers)
