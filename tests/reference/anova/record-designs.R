# Makes a study of eight mice in two arms, each on four days and measured twice, and records R's own answers.
# Run from the project's root: Rscript tests/reference/anova/record-designs.R. Needs limma and jsonlite.
set.seed(8)
visits <- expand.grid(Day = c(0, 2, 7, 14), Mouse = paste0("M", 1:8), stringsAsFactors = FALSE)
mouse <- as.integer(factor(visits$Mouse))
visits$Arm <- c("Vehicle", "Drug")[2 - mouse %% 2]
visits$Age <- c(31, 58, 44, 23, 67, 39, 52, 27)[mouse]
visits$Batch <- c("March", "May")[c(1, 1, 1, 2, 1, 2, 2, 2)[mouse]]
symbol <- function(row) rnorm(8)[mouse] * 2 + (row %% 3) * visits$Day / 20 + rnorm(32, 8, exp(rnorm(1, -1, 0.3)) * (1 + (row == 2) * visits$Day / 4))
twice <- rep(seq_len(32), each = 2)
x <- round(t(sapply(1:60, symbol))[, twice] + rnorm(60 * 64, 0, 0.05), 3)
rownames(x) <- paste0("G", 1:60)

y <- limma::avearrays(x, twice)
day <- factor(visits$Day); who <- factor(visits$Mouse); arm <- factor(visits$Arm)
few <- function(f) t(apply(y[1:6, ], 1, f))
of_mice <- limma::avearrays(y, visits$Mouse)
mice <- visits[!duplicated(mouse), ]
moderated <- limma::eBayes(limma::lmFit(y, model.matrix(~ day + who)))
along <- limma::eBayes(limma::lmFit(y, model.matrix(~ visits$Day + who)))

answers <- list(
  repeated = few(function(v) {
    table <- anova(lm(matrix(v, ncol = 4, byrow = TRUE) ~ 1), X = ~1, test = "Spherical")
    c(f = table$F[1], p = table[["H-F Pr"]][1], uncorrected = table[["Pr(>F)"]][1])
  }),
  tukey = do.call(rbind, lapply(1:6, function(row) TukeyHSD(aov(y[row, ] ~ who + day), "day")$day)),
  friedman = few(function(v) with(friedman.test(v, day, who), c(h = unname(statistic), p = p.value))),
  split_plot = cbind(p = c(few(function(v) summary(aov(v ~ arm * day + Error(who)))[[1]][[1]][["Pr(>F)"]][1]))),
  moderated = limma::topTable(moderated, 2:4, Inf, sort.by = "none")[c("F", "P.Value", "adj.P.Val")],
  contrasts = do.call(rbind, lapply(2:4, function(day) limma::topTable(moderated, day, Inf, sort.by = "none")[c("logFC", "P.Value", "adj.P.Val")])),
  trend = limma::topTable(along, 2, Inf, sort.by = "none")[c("logFC", "P.Value")],
  within = few(function(v) setNames(coef(summary(lm(v ~ visits$Day + who)))[2, c(1, 4)], c("slope", "p"))),
  age = t(apply(of_mice[1:6, ], 1, function(v) c(r = cor(resid(lm(v ~ mice$Batch)), resid(lm(mice$Age ~ mice$Batch))),
                                                 p = coef(summary(lm(v ~ mice$Age + mice$Batch)))[2, 4]))),
  symbols = t(apply(of_mice[2:6, ], 1, function(v) c(r = cor(resid(lm(v ~ mice$Batch)), resid(lm(of_mice[1, ] ~ mice$Batch))),
                                                     p = coef(summary(lm(v ~ of_mice[1, ] + mice$Batch)))[2, 4])))
)
recorded <- list(metadata = as.list(visits[twice, ]), rows = split(x, factor(rownames(x), rownames(x))),
                 answers = lapply(answers, function(table) as.list(data.frame(table, row.names = NULL, check.names = FALSE))))
jsonlite::write_json(recorded, "tests/reference/anova/designs.json", digits = NA)
