# Writes the two samples of public data. Needs Debian's r-bioc-all, r-bioc-noiseq and r-cran-data.table.
# Usage, from the project's root: Rscript scripts/samples/public.R
suppressMessages(library(ALL))
data(ALL)
patients <- pData(ALL)
folder <- file.path("workspaces-samples", "leukaemia")
dir.create(folder, showWarnings = FALSE, recursive = TRUE)

data.table::fwrite(list(
  Sample_ID = sampleNames(ALL),
  Subject_title = paste0("P", patients$cod),
  Lineage = substr(patients$BT, 1, 1),
  Subtype = as.character(patients$mol.biol),
  Sex = as.character(patients$sex),
  Age = patients$age,
  Diagnosis_date = as.Date(patients$diagnosis, "%m/%d/%Y")
), file.path(folder, "Metadata.csv"), eol = "\n")

values <- data.frame(Symbol = featureNames(ALL), round(exprs(ALL), 4), check.names = FALSE)
data.table::fwrite(values, file.path(folder, "Data.csv"), eol = "\n")

data(Marioni, package = "NOISeq")
folder <- file.path("workspaces-samples", "kidney-liver")
dir.create(folder, showWarnings = FALSE, recursive = TRUE)

data.table::fwrite(list(
  Sample_ID = colnames(mycounts),
  Subject_title = paste0("Lane_", substr(colnames(mycounts), 1, 4)),
  Tissue = as.character(myfactors$Tissue),
  Run = paste("Run", substr(colnames(mycounts), 2, 2))
), file.path(folder, "Metadata.csv"), eol = "\n")

data.table::fwrite(data.frame(Symbol = rownames(mycounts), mycounts), file.path(folder, "Data.csv"), eol = "\n")
