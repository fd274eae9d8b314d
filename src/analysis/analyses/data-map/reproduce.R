source("analysis/shared/multi-data/all-types.R")
source("analysis/shared/multi-data/matches.R")

ids <- intersect(read_packed("data/Metadata.csv")[[1]], unlist(lapply(types, function(type) colnames(type$x))))
numbered <- function(columns) setNames(lapply(columns, unname), paste0("values_", seq_along(types)))
list(
  samples = data.frame(sample = ids, numbered(lapply(types, function(type) colSums(!is.na(type$x))[match(ids, colnames(type$x))]))),
  symbols = data.frame(symbol = symbols, numbered(Map(function(type, own) rowSums(!is.na(type$x))[own], types, rows)))
)
