source("analysis/shared/clinical/variables.R")
source("analysis/shared/clinical/answers.R")
source("analysis/shared/clinical/audiences.R")

each_bar <- function(make) stack_rows(seq_along(given), function(item) stack_rows(audiences, function(rows)
  make(na.omit(items[rows, item]), given[[item]][rows])))
middle <- (length(points) + 1) / 2
list(likert = each_bar(function(v, text) data.frame(
       n = length(v), percent_low = 100 * mean(match(v, points) < middle), percent_high = 100 * mean(match(v, points) > middle),
       median = median(v), mean = mean(v), off_scale = sum(!is.na(text)) - length(v), missing = sum(is.na(text)))),
     answers = each_bar(function(v, text) {
       n <- c(table(factor(v, points)))
       data.frame(answer = answers, n, percent = 100 * n / length(v))
     }))
