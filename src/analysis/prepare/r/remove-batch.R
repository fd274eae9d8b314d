effect <- if (isTRUE(nzchar(steps$keepEffectOf))) meta[[steps$keepEffectOf]] else rep("all", ncol(x))
for (row in seq_len(nrow(x))) {
  present <- !is.na(x[row, ])
  batch <- factor(meta[[steps$removeBatch]][present])
  level <- factor(effect[present])
  if (nlevels(batch) < 2) next
  design <- outer(level, levels(level), "==") + 0
  whole <- cbind(design, model.matrix(~batch)[, -1])
  if (qr(whole)$rank == ncol(whole)) x[row, present] <- limma::removeBatchEffect(t(x[row, present]), batch, design = design)
}
