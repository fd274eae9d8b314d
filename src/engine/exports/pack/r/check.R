as_text <- function(values) ifelse(is.na(values), "", enc2utf8(as.character(values)))

write_table <- function(table, path) {
  field <- function(values) {
    if (is.numeric(values)) return(ifelse(is.na(values), "", sprintf("%.17g", as.double(values))))
    text <- sub("^('*(\\s*[=+@-]|[\t\r]))", "'\\1", as_text(values), perl = TRUE)
    sprintf("\"%s\"", gsub("\"", "\"\"", text, fixed = TRUE))
  }
  rows <- do.call(paste, c(unname(lapply(table, field)), sep = ","))
  writeLines(c(paste(field(names(table)), collapse = ","), rows), path, useBytes = TRUE)
}

# Says how a recomputed table differs from the one that Stars reported; nothing if it does not.
differences <- function(id) {
  stars <- reported(id)
  r <- recomputed[[id]]
  if (NROW(r) != nrow(stars)) return(sprintf("R has %d rows, and Stars %d", NROW(r), nrow(stars)))
  unlist(Map(function(key, kind) {
    if (!key %in% names(r)) return(if (kind != "text") sprintf("%s: not recomputed", key))
    ours <- stars[[key]]
    if (kind %in% names(floors)) {
      theirs <- as.double(r[[key]])
      close <- is.finite(theirs) & abs(ours - theirs) <= pmax(1e-6 * abs(theirs), floors[[kind]])
      equal <- ifelse(is.na(ours) | is.na(theirs), is.na(ours) & is.na(theirs), ours == theirs | close)
    } else {
      theirs <- as_text(r[[key]])
      equal <- ours == theirs
    }
    row <- which(!equal)[1]
    if (!is.na(row)) sprintf("%s: %d differ, first in row %d (Stars %s, R %s)", key, sum(!equal), row, ours[row], theirs[row])
  }, names(stars), tables[[id]]$kinds))
}

dir.create(file.path(folder, "recomputed"), showWarnings = FALSE)
agree <- vapply(names(tables), function(id) {
  path <- file.path(folder, "recomputed", basename(tables[[id]]$file))
  if (!is.null(recomputed[[id]])) write_table(recomputed[[id]], path)
  found <- differences(id)
  cat(id, if (length(found) == 0) ": R agrees with Stars.\n" else c(": R differs.\n", sprintf("  %s\n", found)), sep = "")
  length(found) == 0
}, TRUE)
cat("Checked with ", R.version.string, ".\n", sep = "")
if (!all(agree)) stop("R and Stars differ; the lines above say where.", call. = FALSE)
