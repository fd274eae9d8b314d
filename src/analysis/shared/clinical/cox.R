source("analysis/shared/clinical/follow-up.R")

library(survival)
cox <- function(d) coxph(Surv(time, event) ~ ., d, ties = "efron", eps = 1e-11, iter.max = 50, x = TRUE)
