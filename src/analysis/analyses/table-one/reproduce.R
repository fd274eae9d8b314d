source("analysis/shared/clinical/variables.R")
source("analysis/shared/clinical/counts.R")
source("analysis/shared/clinical/rank-test.R")

looks_normal <- function(v) length(v) < 3 || (length(v) <= 5000 && sd(v) > 0 && shapiro.test(v)$p.value >= 0.05)
stars_p <- reported("table-one")$p
difference <- function(a, b) {
  if (min(length(a), length(b)) == 0) return(NA)
  if (!is.factor(a)) return(if (mean(a) == mean(b)) 0 else if (isTRUE(var(a) + var(b) > 0)) abs(mean(a) - mean(b)) / sqrt((var(a) + var(b)) / 2) else NA)
  shares <- lapply(list(a, b), function(own) c(prop.table(table(own))))
  if (all(shares[[1]] * shares[[2]] == 0)) return(NA)
  gaps <- shares[[1]] - shares[[2]]
  sqrt(drop(gaps %*% MASS::ginv(Reduce("+", lapply(shares, function(own) diag(own, length(own)) - outer(own, own))) / 2) %*% gaps))
}
p <- smd <- absent <- c()
numbers <- NULL
for (v in parameters$variables) {
  values <- variable(v)
  if (v$name %in% names(parameters$categorical) || length(v$contrasts) > 0 || (v$type == "numeric" && length(unique(na.omit(values))) <= 2)) values <- as.factor(values)
  by_group <- lapply(split(values, group), na.omit)
  parts <- c(if (nlevels(group) > 1) list(na.omit(values)), by_group)
  own <- NA
  missing <- c(if (nlevels(group) > 1) sum(is.na(values)), tapply(is.na(values), group, sum))
  absent <- c(absent, rep(missing, each = if (is.factor(values)) nlevels(values) else 1))
  if (is.factor(values)) {
    counts <- without_empty(table(values, group))
    if (parameters$tests && all(dim(counts) > 1))
      own <- if (suits_chi_squared(counts)) suppressWarnings(chisq.test(counts, correct = FALSE))$p.value else exact_p(counts, stars_p[length(p) + 1])
    numbers <- rbind(numbers, stack_rows(parts, function(part)
      data.frame(n = c(table(part)), percent = 100 * c(table(part)) / length(part), mean = NA, sd = NA, q1 = NA, median = NA, q3 = NA)))
  } else {
    ranks <- if (parameters$summary == "auto") !all(sapply(by_group, looks_normal)) else parameters$summary == "median"
    if (nlevels(group) > 1 && all(lengths(by_group) > 1)) own <- tryCatch(
      if (ranks) rank_test_p(values, group, parameters$rankTest == "safeguarded") else (if (nlevels(group) == 2) t.test else oneway.test)(values ~ group)$p.value,
      error = function(e) NA)
    numbers <- rbind(numbers, stack_rows(parts, function(part)
      data.frame(n = length(part), percent = NA, mean = mean(part), sd = sd(part), q1 = quantile(part, 0.25), median = median(part), q3 = quantile(part, 0.75))))
  }
  smd <- c(smd, if (nlevels(group) %in% 2:12) mean(combn(by_group, 2, function(pair) difference(pair[[1]], pair[[2]]))) else NA, rep(NA, nlevels(values) + anyNA(values)))
  p <- c(p, own, rep(NA, nlevels(values) + anyNA(values)))
}
list("table-one" = data.frame(p, smd), numbers = cbind(numbers, missing = unname(absent)))
