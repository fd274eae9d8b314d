subject <- if (parameters$subject != "") meta[[parameters$subject]] else
  Find(function(values) anyDuplicated(values) > 0, meta[intersect(c("Subject_title", "Sample"), names(meta))])
pools <- lapply(groups, function(cells) {
  named <- cells[subject[cells] != ""]
  Filter(function(own) length(own) >= parameters$minCells, split(named, factor(subject[named], unique(subject[named]))))
})
subjects <- unlist(lapply(pools, names), use.names = FALSE)
x <- vapply(unlist(pools, recursive = FALSE), function(cells) Matrix::rowSums(x[, cells, drop = FALSE]), numeric(nrow(x)))
# The model names only columns on which each sum's cells agree.
meta <- meta[sapply(unlist(pools, recursive = FALSE), "[", 1), , drop = FALSE]
meta$Subject_title <- subjects
groups[] <- split(seq_along(subjects), rep(1:2, lengths(pools)))
source("analysis/shared/two-groups/comparison.R")
list(comparison = comparison)
