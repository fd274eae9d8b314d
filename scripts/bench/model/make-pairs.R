# Writes a data folder of counts: 100 subjects before and after, in 4 batches. Usage: Rscript make-pairs.R FOLDER
set.seed(1)
folder <- commandArgs(TRUE)[1]
genes <- 20000
subject <- rep(1:100, each = 2)
after <- rep(0:1, 100)
# Every fifth pair is split, or the subjects would account for the batches.
batch <- (subject + (after == 1 & subject %% 5 == 0)) %% 4 + 1
effect <- function(levels, sd) matrix(rnorm(genes * max(levels), 0, sd), genes)[, levels]
change <- ifelse(seq_len(genes) <= genes / 10, rnorm(genes, 0, 0.3), 0)
means <- 2^(rnorm(genes, 8, 2) + effect(subject, 0.5) + effect(batch, 0.3) + outer(change, after))
ids <- sprintf("S%03d", seq_along(subject))
counts <- matrix(rnbinom(length(means), mu = means, size = 16), genes, dimnames = list(NULL, ids))
write.csv(data.frame(Symbol = sprintf("G%05d", seq_len(genes)), counts), file.path(folder, "Data.csv"), row.names = FALSE)
write.csv(data.frame(Sample_ID = ids, Donor = paste0("D", subject), Visit = c("Before", "After")[after + 1], Batch = batch),
          file.path(folder, "Metadata.csv"), row.names = FALSE)
