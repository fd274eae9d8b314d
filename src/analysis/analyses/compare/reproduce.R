read <- unprepared$x[, match(colnames(x), colnames(unprepared$x)), drop = FALSE]
seen <- !is.na(read) & (read != 0 | (unprepared$scale %in% c("log2", "ct") && !isTRUE(steps$zerosMissing)))
in_groups <- do.call(cbind, lapply(groups, function(members) rowSums(seen[, members, drop = FALSE])))
side <- ifelse(in_groups[, 1] == 0, 2, 1)
one_group_only <- data.frame(symbol = rownames(read), group = names(groups)[side], seen = rowSums(in_groups),
                             n = unname(lengths(groups))[side], mean = rowSums(ifelse(seen, read, 0)) / rowSums(seen))
one_group_only <- subset(one_group_only, (in_groups[, 1] == 0 | in_groups[, 2] == 0) & seen >= pmax(2, n / 2))
source("analysis/shared/two-groups/comparison.R")
list(comparison = comparison, "one-group-only" = one_group_only)
