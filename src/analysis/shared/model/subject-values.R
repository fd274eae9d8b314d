# Leaves `x`, `meta` and `groups` with a column for each subject in each group.
if (length(subject_column) > 0 && !names(subject_column) %in% strsplit(parameters$ignore, "\n")[[1]]) local({
  subject <- meta[[names(subject_column)]]
  subject <- ifelse(subject == "", seq_along(subject), paste("named", subject))
  by_group <- lapply(if (length(groups) > 0) groups else list(seq_along(subject)), function(own)
    unname(split(as.numeric(own), factor(subject[own], unique(subject[own])))))
  members <- unique(unlist(by_group, recursive = FALSE, use.names = FALSE))
  members <- members[order(sapply(members, "[", 1))]
  pool <- function(own) if (scale == "counts") rowSums(x[, own, drop = FALSE]) else apply(x[, own, drop = FALSE], 1, mean, na.rm = TRUE)
  ids <- sapply(members, function(own) paste(meta$Sample_ID[own], collapse = " + "))
  x <<- matrix(sapply(members, pool), nrow(x), dimnames = list(rownames(x), ids))
  x[is.nan(x)] <<- NA
  meta <<- replace(meta[sapply(members, "[", 1), , drop = FALSE], "Sample_ID", list(ids))
  if (length(groups) > 0) groups[] <<- lapply(by_group, function(units) match(sapply(units, toString), sapply(members, toString)))
})
