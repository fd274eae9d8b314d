# Further designs for the scorer of studies with known answers, which supplies the simulation's parts.
# `told` gives its reference analysis the design under the names that it knows.
renamed <- function(s, ...) {
  known <- c(...)
  s$told <- function(s) {
    for (name in names(known)) s$samples[[name]] <- as.character(s$samples[[known[[name]]]])
    s
  }
  s
}
ANOVA <- "anova --by Group"

scenarios <- c(scenarios, list(
  "pairs-by-donor" = function() {
    d <- changing(); donor <- rep(1:5, 2)
    x <- logs(d, two(5)) + noise(d, 5)[, donor]
    renamed(study(x, two(5), d, "log2", Donor = paste("Donor", donor)), Subject_title = "Donor")
  },
  "pairs-with-gaps" = function() {
    d <- changing(); who <- c(1:7, 3:9)
    study(logs(d, two(7)) + noise(d, 9)[, who], two(7), d, "log2", Subject_title = paste0("P", who))
  },
  "mice-injected-unevenly" = function() {
    d <- changing(); mouse <- rep(1:9, c(1, 2, 4, 2, 3, 3, 1, 2, 4)); g <- rep(0:1, c(5, 4))
    x <- 2^(logs(d, g)[, mouse] + 0.1 * noise(d, length(mouse)))
    renamed(study(x, g[mouse], d, "linear", mouse_id = paste0("m", mouse)), Subject_title = "mouse_id")
  },
  "replicate-numbers" = function() {
    d <- changing()
    study(logs(d, two(3)), two(3), d, "log2", Replicate = rep(1:3, 2))
  },
  "mice-numbered-afresh" = function() {
    d <- changing()
    study(logs(d, two(4)), two(4), d, "log2", Genotype = c("WT", "KO")[two(4) + 1], Mouse = rep(1:4, 2))
  },
  "uneven-plates" = function() {
    d <- changing(); g <- two(9); plate <- rep(c(1, 2, 3, 1, 2, 3), c(6, 2, 1, 1, 2, 6))
    x <- logs(d, g) + batch_effect(d, plate == 2) + batch_effect(d, plate == 3)
    renamed(study(x, g, d, "log2", Plate = plate), Batch = "Plate")
  },
  "cell-lines" = function() {
    d <- changing(); line <- rep(1:4, 2)
    y <- reads(means(d, two(4)) * 2^(0.8 * noise(d, 4)[, line]))
    renamed(study(y, two(4), d, "counts", cell = c("N613", "N052", "N080", "N061")[line]), Batch = "cell")
  },
  "pairs-of-lanes" = function() {
    d <- changing(); who <- rep(1:5, 2); lanes <- rep(1:10, each = 2)
    y <- reads((means(d, two(5)) * 2^(0.6 * noise(d, 5)[, who]))[, lanes] / 2)
    study(y, two(5)[lanes], d, "counts", Subject_title = paste0("P", who[lanes]), Lane = rep(1:2, 10))
  },
  "zeros-for-undetected" = function() {
    d <- changing(); g <- rep(0:1, c(6, 4))
    x <- 2^lose_low(sweep(logs(d, g), 2, rnorm(10, 0, 0.3), "+"), 20.5)
    s <- study(replace(x, is.na(x), 0), g, d, "linear")
    s$told <- function(s) { s$x[s$x == 0] <- NA; s }
    s
  },
  "missing-visits" = function() {
    d <- changing(); kept <- -c(3, 8, 13, 21); g <- rep(0:2, 8)[kept]; who <- rep(1:8, each = 3)[kept]
    x <- logs(d, g / 2) + noise(d, 8)[, who]
    renamed(study(x, g, d, "log2", Patient = 100 + who, words = ANOVA), Subject_title = "Patient")
  },
  "three-groups-in-runs" = function() {
    d <- changing(); g <- rep(0:2, c(6, 5, 4)); run <- c(1, 1, 1, 1, 1, 2, 1, 1, 2, 2, 2, 1, 2, 2, 2)
    y <- reads(means(d, g == 1) * 2^batch_effect(d, run - 1))
    renamed(study(y, g, d, "counts", Sequencing_run = paste0("R", run), words = ANOVA), Batch = "Sequencing_run")
  },
  "three-groups-in-triplicate" = function() {
    d <- changing(); g <- rep(0:2, each = 3); who <- rep(1:9, each = 3)
    x <- logs(d, g == 2)[, who] + 0.1 * noise(d, 27)
    renamed(study(x, g[who], d, "log2", Animal = who, words = ANOVA), Subject_title = "Animal")
  },
  "age-with-an-effect" = function() {
    d <- changing(); who <- rep(1:14, rep(2:3, 7)); age <- sample(25:75, 14)
    x <- logs(d, (age - 50) / 50)[, who] + 0.1 * noise(d, length(who))
    study(x, rep(0, length(who)), d, "log2", Subject_title = paste0("P", who), Age = age[who], words = "correlate --column Age")
  }
))
