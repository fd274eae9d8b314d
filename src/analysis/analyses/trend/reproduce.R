source("analysis/shared/several-groups/differences.R")
source("analysis/shared/model/slopes.R")

course <- models[[1]]
level <- match(meta[[course$column]], course$levels)
by_level <- setNames(split(seq_along(level), level), course$levels)
table <- if (parameters$shape == "any") one_way(course, FALSE, model_units(x, meta, by_level, scale, course))$symbols else
  test_slopes(model_units(x, meta, list(), scale, course, as.numeric(course$positions)[level]), course)
table$p_adj <- correct(table$p)
table$cluster <- NA_real_
if (length(models) == 1) return(list(trend = table))

# A profile is the model's mean at each level, as z-scores.
changes <- group_differences(models[[2]], rbind(1, seq_along(by_level)[-1]), model_units(x, meta, by_level, scale, models[[2]]))
profiles <- t(base::scale(t(cbind(0, sapply(changes, function(change) ifelse(is.na(change$df), NA, change$difference))))))
rows <- Filter(function(row) isTRUE(table$p_adj[row] < 0.05) && all(is.finite(profiles[row, ])), order(table$p))
seeds <- profiles[head(rows, 2000), ]
cut <- cutree(hclust(dist(seeds), "ward.D2"), as.integer(models[[2]]$clusters))
centres <- rowsum(seeds, cut) / tabulate(cut)
nearest <- apply(profiles[rows, ], 1, function(profile) which.min(colSums((t(centres) - profile)^2)))
# Clusters are numbered from the largest.
found <- unique(nearest)
table$cluster[rows] <- match(nearest, found[order(-tabulate(nearest)[found])])
clusters <- lapply(split(seq_len(nrow(table)), table$cluster), function(own) data.frame(
  cluster = table$cluster[own[1]], symbols = length(own), level = course$levels,
  mean = colMeans(profiles[own, , drop = FALSE]), sd = apply(profiles[own, , drop = FALSE], 2, sd)))
list(trend = table, profiles = do.call(rbind, clusters))
