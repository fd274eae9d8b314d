source("analysis/shared/clinical/variables.R")
source("analysis/shared/clinical/follow-up.R")

library(survival)
d <- data.frame(follow_up, group)
for (marker in parameters$marker) {
  values <- scores(marker)
  d$group <- factor(values > median(values[complete.cases(d)], na.rm = TRUE), c(FALSE, TRUE), paste(c("Low", "High"), marker$label))
}
d <- na.omit(d)
expected <- ifelse(table(d$group) > 0, sum(d$event), 0)
p <- NA
if (length(unique(d$group)) > 1 && any(d$event == 1)) {
  test <- survdiff(Surv(time, event) ~ group, d)
  expected[table(d$group) > 0] <- test$exp
  if (sum(test$exp > 0) > 1) p <- pchisq(test$chisq, sum(test$exp > 0) - 1, lower.tail = FALSE)
}
fit_of <- function(name) survfit(Surv(time, event) ~ 1, d[d$group == name, ])
rows <- stack_rows(levels(d$group), function(name) {
  s <- if (name %in% d$group) summary(fit_of(name))$table else c(records = 0, events = 0)
  data.frame(group = name, n = s["records"], events = s["events"], median = s["median"], lower = s["0.95LCL"], upper = s["0.95UCL"], p, row.names = NULL)
})
list(survival = rows, medians = cbind(rows, expected = as.vector(expected)), curves = stack_rows(levels(droplevels(d$group)), function(name)
  with(fit_of(name), data.frame(group = name, time, at_risk = n.risk, events = n.event, censored = n.censor, survival = surv, lower, upper))))
