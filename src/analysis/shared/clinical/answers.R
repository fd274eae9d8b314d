# Sets `answers`, `points`, `given` (the answers as text) and `items`, a matrix of scores.
given <- lapply(parameters$items, function(v) as.character(variable(v)))
scales <- lapply(parameters$items, function(v) head(v$levels, v$ranked))
answers <- if (nzchar(parameters$answers)) setdiff(trimws(strsplit(parameters$answers, ";")[[1]]), "") else scales[[which.max(lengths(scales))]]
if (length(answers) == 0) answers <- as.character(do.call(seq, as.list(range(as.numeric(unlist(given)), na.rm = TRUE))))
points <- suppressWarnings(as.numeric(answers))
if (anyNA(points)) points <- seq_along(answers)
items <- do.call(cbind, lapply(given, function(text) points[match(tolower(text), tolower(answers))]))
