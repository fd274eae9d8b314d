source("analysis/shared/two-groups/comparison.R")

changed <- with(comparison, p_adj < parameters$level & (parameters$leastChange == 0 | signif(abs(log2_fc), 10) >= parameters$leastChange))
# Where the means are equal, the ranks give the direction. Pairs that do not differ are not ranked.
ranked <- if (paired) rowSums(units$x[, a, drop = FALSE] != units$x[, b, drop = FALSE], na.rm = TRUE)
centre <- if (paired) ranked * (ranked + 1) / 4 else comparison$n_a * comparison$n_b / 2
higher <- with(comparison, ifelse(test %in% c("absence", "fisher"), n_b > 0, ifelse(difference == 0, statistic > centre, difference > 0)))
list(volcano = cbind(comparison, direction = ifelse(changed, ifelse(higher, "up", "down"), NA)))
