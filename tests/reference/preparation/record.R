# Records what limma, edgeR and scikit-learn make of a small matrix, and the published studies' comparisons
# after the default steps. Run from the project's root: Rscript tests/reference/preparation/record.R
suppressMessages(library(limma))
set.seed(5)
batch <- rep(c("a", "b", "c"), c(3, 4, 3)); arm <- c(1, 1, 2, 1, 2, 2, 2, 1, 1, 2)
x <- round(2^(outer(rnorm(60, 8, 2), rnorm(10, 0, 0.5), "+") + matrix(rnorm(600, 0, 0.6), 60)))
x[cbind(sample(60, 30), sample(10, 30, TRUE))] <- NA
logs <- log2(x)

nearest <- function(values, k) {
  file <- tempfile(); write.table(format(values, digits = 17), file, quote = FALSE, row.names = FALSE, col.names = FALSE)
  code <- sprintf("import sys, numpy; from sklearn.impute import KNNImputer; numpy.savetxt(sys.stdout, KNNImputer(n_neighbors=%d).fit_transform(numpy.genfromtxt('%s')))", k, file)
  unname(as.matrix(read.table(text = system2("/usr/bin/python3", c("-c", shQuote(code)), TRUE))))
}
complete <- x[complete.cases(x), ]
per_million <- function(sizes) sweep(x, 2, sizes / 1e6, "/")
case <- function(topic, scale, steps, values) list(topic = topic, scale = scale, steps = steps, values = c(t(values)))
cases <- list(
  case("Median normalisation | normalizeMedianValues", "linear", list(normalise = "median"), normalizeMedianValues(x)),
  case("Quantile normalisation | normalizeQuantiles", "linear", list(log2 = TRUE, normalise = "quantile"), normalizeQuantiles(logs)),
  case("Total and TMM normalisation | calcNormFactors", "counts", list(normalise = "total", countsAsValues = TRUE), per_million(colSums(x, na.rm = TRUE))),
  case("Total and TMM normalisation | calcNormFactors", "counts", list(normalise = "tmm", countsAsValues = TRUE), per_million(colSums(complete) * edgeR::calcNormFactors(complete))),
  case("Nearest-symbol imputation | scikit-learn KNNImputer", "linear", list(log2 = TRUE, impute = "knn", imputeNeighbours = 5), nearest(logs, 5)),
  case("Batch removal | removeBatchEffect", "linear", list(log2 = TRUE, removeBatch = "Batch"), removeBatchEffect(logs, batch)),
  case("Batch removal | removeBatchEffect", "linear", list(log2 = TRUE, removeBatch = "Batch", keepEffectOf = "Arm"), removeBatchEffect(logs, batch, design = cbind(1, arm))))
small <- list(rows = x, metadata = list(Batch = batch, Arm = arm), cases = cases)

# All of that script but its last statement, which writes a file, reads the published studies.
for (statement in head(parse("tests/reference/formats/record.R"), -1)) eval(statement)
# The MaxQuant study has a sample with 52 values, so there the symbols that lack one value count too.
normalised <- function(values, lacking = 0) {
  whole <- values[rowSums(is.na(values)) <= lacking, ]; shifts <- numeric(ncol(whole))
  for (round in 1:10) shifts <- apply(whole - rowMeans(sweep(whole, 2, shifts), na.rm = TRUE), 2, median, na.rm = TRUE)
  sweep(values, 2, shifts)
}
logged <- function(values) { values <- as.matrix(values); log2(replace(values, which(values <= 0), NA)) }
compared <- function(source, by, group, levels, values, counts = FALSE) {
  y <- as.matrix(values)[, group %in% levels]; b <- group[group %in% levels] == levels[2]
  y <- if (counts) voom(edgeR::calcNormFactors(edgeR::DGEList(y[edgeR::filterByExpr(y, group = b), ])), cbind(1, b))
    else y[rowSums(!is.na(y[, b])) >= 2 & rowSums(!is.na(y[, !b])) >= 2, ]
  top <- topTable(eBayes(lmFit(y, cbind(1, b))), 2, Inf, sort.by = "none")
  shown <- seq(1, nrow(top), length.out = 40)
  list(source = source, by = by, levels = levels, tested = nrow(top), hits = sum(top$adj.P.Val < 0.05),
       rows = floor(shown) - 1, log2_fc = top$logFC[shown], p_adj = top$adj.P.Val[shown])
}
published <- list(
  compared("rnaseq_gse60450", "Status", targets$Status, c("virgin", "lactate"), counts[targets$FileName], TRUE),
  compared("proteomics_lfqanalyst", "condition", design$condition, c("CD34High", "CD34Neg"), normalised(logged(lfq[design$label]), 1)),
  compared("metabolomics_cachexia", "Muscle loss", urine[[1]], c("control", "cachexic"), logged(t(urine[-1]))),
  compared("geo_series_matrix/GSE42872_series_matrix.txt.gz", "Group", rep(c("Control", "Vemurafenib"), each = 3), c("Control", "Vemurafenib"), normalised(as.matrix(geo))),
  compared("gct/all_aml_train.gct", "Class", classes, c("ALL", "AML"), normalised(logged(golub[-(1:2)]))))

jsonlite::write_json(c(small, list(published = published)), "tests/reference/preparation/answers.json", auto_unbox = TRUE, digits = I(12), na = "null")
