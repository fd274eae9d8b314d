# Rscript tells where this file is. With source(), make its folder the working directory first.
script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
folder <- if (length(script) == 1 && sys.nframe() == 0) dirname(gsub("~+~", " ", script, fixed = TRUE)) else "."

# Stars writes an apostrophe before a name that a spreadsheet would run as a formula.
unguard <- function(text) sub("^'('*(\\s*[=+@-]|[\t\r]))", "\\1", text, perl = TRUE)

# is_text is a logical per column, or a count of leading text columns. Names such as NA stay text.
read_packed <- function(file, is_text = Inf) {
  path <- file.path(folder, file)
  if (!file.exists(path)) stop(file, " was not found. Run this script from the folder that holds it.")
  connection <- file(path, "r")
  on.exit(close(connection))
  read <- function(what, ...) {
    scan(connection, what, sep = ",", quote = "\"", na.strings = character(0), blank.lines.skip = FALSE,
         encoding = "UTF-8", quiet = TRUE, ...)
  }
  header <- unguard(sub("^\ufeff", "", read("", nlines = 1)))
  if (is.numeric(is_text)) is_text <- seq_along(header) <= is_text
  columns <- read(lapply(is_text, function(text) if (text) "" else 0), multi.line = FALSE)
  columns[is_text] <- lapply(columns[is_text], unguard)
  structure(columns, names = header, class = "data.frame", row.names = seq_along(columns[[1]]))
}
