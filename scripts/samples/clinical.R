# Writes the simulated trial and survey. It needs only base R.
# Usage, from the project's root: Rscript scripts/samples/clinical.R
set.seed(1)
save_table <- function(table, folder, name) {
  dir.create(file.path("workspaces-samples", folder), showWarnings = FALSE)
  write.csv(table, file.path("workspaces-samples", folder, name), row.names = FALSE, na = "")
}

n <- 240
ids <- sprintf("P%03d", seq_len(n))
treated <- rep(0:1, n / 2)
age <- round(rnorm(n, 62, 10))
stage <- sample(3, n, replace = TRUE, prob = c(3, 4, 3))
proteins <- matrix(rnorm(40 * n), 40, dimnames = list(NULL, ids))
risk <- -0.6 * treated + 0.025 * (age - 62) + 0.4 * (stage - 2) + 0.5 * proteins[1, ] - 0.4 * proteins[2, ]
death <- rexp(n, exp(risk) / 30)
contact <- runif(n, 18, 60)
usual <- rnorm(n, 142, 12)
pressure <- function(fall, stays = TRUE) ifelse(rep_len(stays, n), round(usual - fall * treated + rnorm(n, 0, 5)), NA)
stays <- runif(n) > 0.05
save_table(data.frame(
  Sample_ID = ids, Subject_title = ids, Arm = c("Placebo", "Treated")[treated + 1], Age = age,
  Sex = sample(c("Female", "Male"), n, replace = TRUE), Stage = c("I", "II", "III")[stage],
  CRP = ifelse(runif(n) < 0.04, NA, round(rlnorm(n, 1 + 0.3 * stage, 0.8), 1)),
  Response = ifelse(runif(n) < plogis(-0.7 + treated + 1.2 * proteins[3, ]), "Yes", "No"),
  Months = round(pmin(death, contact), 1), Status = ifelse(death <= contact, "Dead", "Alive"),
  SBP_baseline = pressure(0), SBP_week4 = pressure(5, stays), SBP_week12 = pressure(9, stays & runif(n) > 0.08)
), "clinical-trial", "Metadata.csv")
save_table(data.frame(Symbol = sprintf("PROT%02d", 1:40), round(15 * proteins + runif(40, 80, 160), 1)), "clinical-trial", "Data.csv")

n <- 180
clinic <- sample(c("North", "South"), n, replace = TRUE)
content <- rnorm(n, 0.5 * (clinic == "North"))
agreement <- c("Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree")
answer <- function(lean) ifelse(runif(n) < 0.03, NA, agreement[findInterval(lean + rnorm(n, 0, 0.7), c(-1.6, -0.7, 0.1, 1.2)) + 1])
channels <- c("Phone", "E-mail", "Text message", "Letter")
save_table(data.frame(check.names = FALSE,
  Timestamp = format(as.POSIXct("2026-03-02 09:00", tz = "UTC") + sort(sample(2e6, n)), "%Y/%m/%d %H:%M:%S"),
  Clinic = clinic, "Age group" = sample(c("18-39", "40-64", "65+"), n, replace = TRUE),
  "About your visit [Staff listened to me]" = answer(content + 0.5),
  "About your visit [My treatment was explained]" = answer(content),
  "About your visit [I waited too long]" = answer(-content),
  "About your visit [I felt safe]" = answer(content + 0.9),
  "Would you come back?" = ifelse(content + rnorm(n) > -0.5, "Yes", "No"),
  "How may we contact you?" = replicate(n, paste(channels[runif(4) < c(0.5, 0.7, 0.4, 0.15)], collapse = ";"))
), "patient-survey", "Responses.csv")
