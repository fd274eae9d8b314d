# In formulas NA is missing, and so is a result that is not a finite number.
text_of <- function(name) recode(cells(sheet, name), "", NA)
number_of <- function(name) as.numeric(text_of(name))
finite <- function(x) ifelse(suppressWarnings(is.finite(x)), x, NA)
as_text <- function(x) {
  x <- finite(x + 0)
  short <- ifelse(is.na(x), NA, sprintf("%.15g", x))
  ifelse(as.numeric(short) == x, short, sprintf("%.17g", x))
}
