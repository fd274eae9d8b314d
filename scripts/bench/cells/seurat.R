# Prints the seconds from a 10x folder to clusters and UMAP, then, if the second argument is "markers", those for the markers.
suppressMessages(library(Seurat))
file <- function(name) file.path(commandArgs(TRUE)[1], name)
clusters <- system.time({
  counts <- ReadMtx(file("matrix.mtx.gz"), file("barcodes.tsv.gz"), file("genes.tsv.gz"))
  cells <- CreateSeuratObject(counts, min.cells = 3, min.features = 200)
  cells <- FindVariableFeatures(NormalizeData(cells, verbose = FALSE), verbose = FALSE)
  cells <- RunPCA(ScaleData(cells, verbose = FALSE), npcs = 30, verbose = FALSE)
  cells <- FindClusters(FindNeighbors(cells, dims = 1:30, verbose = FALSE), verbose = FALSE)
  cells <- RunUMAP(cells, dims = 1:30, verbose = FALSE)
})
cat(clusters[["elapsed"]])
if (commandArgs(TRUE)[2] == "markers") cat("", system.time(FindAllMarkers(cells, verbose = FALSE))[["elapsed"]])
