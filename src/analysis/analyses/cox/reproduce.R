source("analysis/shared/clinical/variables.R")
source("analysis/shared/clinical/model.R")
source("analysis/shared/clinical/cox.R")

fit <- cox(model_data(follow_up, parameters$predictors))
ratio <- summary(fit)$logtest
list(effects = wald(fit, "hazard_ratio"),
     model = data.frame(n = fit$n, events = fit$nevent, statistic = ratio[[1]], df = ratio[[2]], p = ratio[[3]]),
     "proportional-hazards" = setNames(as.data.frame(cox.zph(fit)$table), c("statistic", "df", "p")))
