library(survival)
follow_up <- list(time = scores(parameters$time[[1]]), event = happened(parameters$event[[1]]))
cox <- function(d) coxph(Surv(time, event) ~ ., d, ties = "efron", eps = 1e-11, iter.max = 50, x = TRUE)
