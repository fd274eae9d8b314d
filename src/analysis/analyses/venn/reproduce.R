sets <- parameters$sets
if (anyDuplicated(names(sets))) names(sets) <- paste0(names(sets), " (", seq_along(sets), ")")
symbols <- setdiff(unlist(sets), "")
holds <- do.call(cbind, lapply(sets, function(set) symbols %in% set))
membership <- data.frame(symbol = symbols, region = apply(holds, 1, function(row) paste(names(sets)[row], collapse = " & ")),
                         sets = rowSums(holds))
for (index in seq_along(sets)) membership[[paste0("in_", names(sets)[index])]] <- as.integer(holds[, index])
pattern <- apply(holds, 1, paste, collapse = " ")
regions <- membership[!duplicated(pattern), c("region", "sets")]
regions$count <- c(table(factor(pattern, unique(pattern))))
regions$percent <- 100 * regions$count / length(symbols)
list(regions = regions[order(-regions$count), ], membership = membership)
