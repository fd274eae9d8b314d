# Sets `rows`: for each type, the row of each matched symbol or NA; and `symbols`, their names.
# Which symbol is which in the other types is taken from Stars.
matches <- unname(as.list(annotation("matches")))
rows <- Map(function(names, type) match(names, rownames(type$x)), matches, unname(types))
symbols <- Reduce(function(first, later) replace(first, first == "", later[first == ""]), matches)
