source("analysis/stats/brunner-munzel.R")

# Where a small group is the wider, the classical tests give way to ones that let the spreads differ.
rank_test_p <- function(v, group, safeguarded = TRUE) {
  d <- droplevels(na.omit(data.frame(v, group)))
  each <- split(d$v, d$group)
  apart <- safeguarded && max(lengths(each)) > 1.25 * min(lengths(each)) &&
    any(sapply(seq_along(each), function(at) understates_variance(each[[at]], unlist(each[-at]))))
  if (length(each) == 2) return(if (apart) brunner_munzel(each[[1]], each[[2]])$p else suppressWarnings(wilcox.test(v ~ group, d))$p.value)
  varies <- sapply(each, function(own) length(unique(own)) > 1)
  (if (apart && all(varies)) oneway.test(rank(v) ~ group, d) else kruskal.test(v ~ group, d))$p.value
}
