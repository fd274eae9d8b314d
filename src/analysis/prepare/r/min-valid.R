source("analysis/prepare/r/share-of.R")
valid <- !is.na(x) & x > if (scale == "counts") 0 else if (isTRUE(steps$log2)) -steps$logOffset else -Inf
level <- if (isTRUE(nzchar(steps$validBy))) meta[[steps$validBy]] else rep("all", ncol(x))
enough <- function(name) rowSums(valid[, level == name, drop = FALSE]) >= share_of(steps$minValid, sum(level == name))
x <- x[Reduce("|", lapply(setdiff(level, ""), enough)), , drop = FALSE]
