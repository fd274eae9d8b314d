source("analysis/shared/clinical/variables.R")
source("analysis/shared/clinical/answers.R")
source("analysis/shared/clinical/audiences.R")
source("analysis/shared/clinical/rank-test.R")

audiences <- lapply(audiences, function(rows) rows[!is.na(weight[rows])])
each_bar <- function(make) stack_rows(seq_along(given), function(item) stack_rows(audiences, function(rows) {
  answered <- rows[!is.na(items[rows, item])]
  make(items[answered, item], weight[answered], given[[item]][rows])
}))
middle <- (length(points) + 1) / 2
weighted_median <- function(v, w) mean(sapply(c(1, -1), function(way) v[order(way * v)][which(cumsum(w[order(way * v)]) / sum(w) > 0.5 - 1e-12)[1]]))
comparisons <- if (has_table("comparisons")) stack_rows(seq_along(given), function(item) {
  d <- droplevels(na.omit(data.frame(v = items[, item], group, weight)))
  p <- if (is.na(reported("comparisons")$p[item])) NA else if (length(parameters$weights) > 0) {
    totals <- tapply(d$weight, d$v, sum)
    d$rank <- as.vector((cumsum(totals) - totals / 2)[as.character(d$v)]) / sum(totals)
    survey::regTermTest(survey::svyglm(rank ~ group, survey::svydesign(~1, weights = ~weight, data = d)), ~group)$p
  } else rank_test_p(d$v, d$group)
  data.frame(n = nrow(d), p = c(p))
})
list(likert = each_bar(function(v, w, text) data.frame(
       n = length(v), percent_low = 100 * weighted.mean(match(v, points) < middle, w), percent_high = 100 * weighted.mean(match(v, points) > middle, w),
       median = weighted_median(v, w), mean = weighted.mean(v, w), off_scale = sum(!is.na(text)) - length(v), missing = sum(is.na(text)))),
     answers = each_bar(function(v, w, text)
       data.frame(answer = answers, n = c(table(factor(v, points))), percent = 100 * c(tapply(w, factor(v, points), sum, default = 0)) / sum(w))),
     comparisons = if (!is.null(comparisons)) transform(comparisons, p_adj = p.adjust(p, "holm")))
