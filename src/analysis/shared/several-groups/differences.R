# Defines `group_differences(model, pairs)`: for each column of `pairs`, the t-test of its second group against its first.
source("analysis/shared/several-groups/one-way.R")

group_differences <- function(model, pairs, units = model_units(x, meta, groups, scale, model)) {
  tested <- test_groups_of(units, model)
  results <- lapply(seq_len(nrow(tested$values)), tested$of_row)
  lapply(seq_len(ncol(pairs)), function(index) {
    sides <- lapply(pairs[, index], function(group) tested$values[, units$groups[[group]], drop = FALSE])
    n <- lapply(sides, function(side) rowSums(!is.na(side)))
    found <- t(vapply(seq_along(results), function(row) {
      if (is.null(results[[row]]) || n[[1]][row] == 0 || n[[2]][row] == 0) return(rep(NA_real_, 3))
      unname(drop(results[[row]]$differences(pairs[1, index], pairs[2, index])))
    }, numeric(3)))
    difference <- found[, 1]
    df <- ifelse(is.na(difference), NA_real_, found[, 3])
    margin <- qt(0.975, df) * found[, 2]
    # Of values that are not logarithms: the ratio of the two means that the difference implies.
    means <- lapply(sides, rowMeans, na.rm = TRUE)
    in_a <- means[[1]] + n[[2]] / (n[[1]] + n[[2]]) * (means[[2]] - means[[1]] - difference)
    log2_fc <- if (units$scale != "linear") difference else log2(ifelse(in_a > 0 & in_a + difference > 0, 1 + difference / in_a, NA))
    for (name in if (units$scale == "linear") names(doublings))
      log2_fc[rownames(x) == name] <- doublings[[name]] * difference[rownames(x) == name]
    tests <- data.frame(symbol = rownames(tested$values), higher = difference > 0, log2_fc, p = 2 * pt(-abs(difference / found[, 2]), df), difference,
               lower = difference - margin, upper = difference + margin, statistic = difference / found[, 2], df)
    own <- if (!is.null(tested$absent)) subset(tested$absent, a == min(pairs[, index]) & b == max(pairs[, index]))
    turn <- sign(diff(pairs[, index]))
    if (NROW(own) > 0) tests[own$row, c("higher", "log2_fc", "difference", "p")] <- with(own, list(is.na(n_a) == (turn > 0), turn * difference, turn * difference, p))
    tests
  })
}
