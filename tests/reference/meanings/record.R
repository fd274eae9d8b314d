# Simulates a small trial whose columns are easy to misread, and records R's answers on each reading of it.
# Needs survival, pROC and jsonlite. Usage, from the project's root: Rscript tests/reference/meanings/record.R
library(survival)
folder <- file.path("tests", "reference", "meanings")
set.seed(17)
n <- 60
arm <- factor(rep(c("Placebo", "Drug"), n / 2), c("Placebo", "Drug"))
age <- sample(45:80, n, TRUE)
race <- sample(1:3, n, TRUE)
death <- rexp(n, exp(-2.5 - 0.9 * (arm == "Drug") + 0.02 * (age - 60)))
contact <- runif(n, 4, 30)
months <- round(pmin(death, contact), 1) + 0.1
dead <- as.integer(death < contact)
crp <- round(rlnorm(n, 0.3 + 0.5 * dead), 1)
albumin <- round(rnorm(n, 40 - 5 * dead, 4), 1)
aged <- replace(age, c(4, 9, 31), 999)
relapse <- round(months * runif(n, 0.3, 1), 1)
trial <- data.frame(
  Patient = sprintf("P%02d", 1:n), Cage_ID = 101:160, Arm = arm, Age = aged, Race = race, Months = round(months, 1), Status = dead,
  CNSR = 1 - dead, Censored = c("Yes", "No")[dead + 1], Alive = 1 - dead, Censor = 1 - dead, Died = 2 - dead,
  days_to_death = ifelse(dead == 1, round(months * 30), NA), days_to_last_follow_up = ifelse(dead == 0, round(months * 30), NA),
  CRP = ifelse(crp < 0.8, "<0.8", crp), Albumin = albumin, Relapse = relapse)
write.csv(trial, file.path(folder, "trial.csv"), row.names = FALSE, quote = FALSE, na = "")

months <- trial$Months
ratios <- function(model) unname(exp(coef(model)))
odds <- function(formula) ratios(glm(formula, binomial, epsilon = 1e-14))[-1]
log_rank <- function(formula) pchisq(survdiff(formula)$chisq, 1, lower.tail = FALSE)
curve <- pROC::roc(dead, albumin, direction = ">", quiet = TRUE)
best <- pROC::coords(curve, "best")[1, ]
jsonlite::write_json(list(
  events = as.vector(tapply(dead, arm, sum)),
  logRank = log_rank(Surv(months, dead) ~ arm),
  drug = ratios(coxph(Surv(months, dead) ~ arm)),
  placeboWithCensoringAsEvent = ratios(coxph(Surv(months, 1 - dead) ~ relevel(arm, "Drug"))),
  days = unname(summary(survfit(Surv(round(months * 30), dead) ~ arm))$table[, "median"]),
  logRankOfTheDead = log_rank(Surv(round(months * 30)[dead == 1], dead[dead == 1]) ~ arm[dead == 1]),
  ageMissing = ratios(coxph(Surv(months, dead) ~ replace(aged, aged == 999, NA))),
  ageReal = ratios(coxph(Surv(months, dead) ~ aged)),
  crp = ratios(coxph(Surv(months, dead) ~ ifelse(crp < 0.8, 0.4, crp))),
  oddsOfDeath = odds(dead ~ arm),
  races = odds(dead ~ factor(race)),
  racesAgainstThird = odds(dead ~ factor(race, c(3, 1, 2))),
  raceSlope = odds(dead ~ race),
  raceMean = mean(race),
  raceCounts = as.vector(table(race)),
  albumin = list(auc = as.numeric(curve$auc), cutoff = max(albumin[albumin < best$threshold]), sensitivity = best$sensitivity),
  relapse = ratios(coxph(Surv(relapse, dead) ~ arm)),
  pooled = ratios(coxph(Surv(c(months, relapse), c(dead, dead)) ~ c(arm, arm)))
), file.path(folder, "answers.json"), digits = NA, auto_unbox = TRUE)
