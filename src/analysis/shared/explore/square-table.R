square_table <- function(kind, r) {
  while (kind %in% rownames(r)) kind <- paste0(kind, "_")
  setNames(data.frame(rownames(r), unname(r)), c(kind, rownames(r)))
}
