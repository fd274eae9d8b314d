# Prints the seconds that voom and limma take on the folder of make-pairs.R, and their hits. Usage: Rscript voom.R FOLDER
suppressMessages({ library(limma); library(edgeR) })
folder <- commandArgs(TRUE)[1]
meta <- read.csv(file.path(folder, "Metadata.csv"))
counts <- as.matrix(read.csv(file.path(folder, "Data.csv"), row.names = 1))
seconds <- system.time({
  design <- model.matrix(~ I(Visit == "After") + Donor + factor(Batch), meta)
  scaled <- calcNormFactors(DGEList(counts[filterByExpr(counts, group = meta$Visit), ]))
  table <- topTable(eBayes(lmFit(voom(scaled, design), design)), 2, Inf)
})[["elapsed"]]
cat(seconds, sum(table$adj.P.Val < 0.05))
