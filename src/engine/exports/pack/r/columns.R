# The measurements are the numeric columns.
source(COLUMNS)
x <- matrix(as.numeric(unlist(unclass(meta)[match(measurements, names(meta))], use.names = FALSE)),
            ncol = length(samples), byrow = TRUE, dimnames = list(measurements, samples))
