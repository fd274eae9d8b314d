source("analysis/shared/clinical/variables.R")
source("analysis/shared/clinical/model.R")

fit <- lm(y ~ ., model_data(list(y = scores(parameters$outcome[[1]])), parameters$predictors))
s <- summary(fit)
f <- s$fstatistic
list(effects = setNames(data.frame(coef(s), confint(fit)), c("coefficient", "se", "statistic", "p", "lower", "upper")),
     model = data.frame(n = nobs(fit), r_squared = s$r.squared, r_squared_adj = s$adj.r.squared, sigma = s$sigma,
                        statistic = f[[1]], df = f[[3]], p = pf(f[[1]], f[[2]], f[[3]], lower.tail = FALSE)))
