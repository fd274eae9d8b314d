source("analysis/shared/clinical/variables.R")
source("analysis/shared/clinical/model.R")

d <- model_data(list(y = happened(parameters$outcome[[1]])), parameters$predictors)
# glm takes standard errors from its last step but one, so it is run again from its own answer.
fit <- glm(y ~ ., binomial, d, start = coef(glm(y ~ ., binomial, d, epsilon = 1e-12)))
gain <- fit$null.deviance - fit$deviance
df <- fit$df.null - fit$df.residual
list(effects = wald(fit, "odds_ratio"),
     model = data.frame(n = nrow(d), events = sum(d$y), aic = AIC(fit), statistic = gain, df, p = pchisq(gain, df, lower.tail = FALSE)))
