# Defines `correct(p)` and `constant(v)`.
correct <- function(p) p.adjust(p, c(bh = "BH", bonferroni = "bonferroni", none = "none")[[parameters$correct]])
constant <- function(v) diff(range(v)) == 0
