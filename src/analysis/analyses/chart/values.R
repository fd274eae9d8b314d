# Defines `chart_values(x, meta, groups, scale)`: the chosen symbols as `$measured`, as `$tested` and as `$drawn`.
source("analysis/prepare/scale-counts.R")

relative <- parameters$values != "absolute"
reference <- max(1, match(parameters$reference, names(groups)), na.rm = TRUE)
subjects_in <- function(meta) with(list(names = meta[[c(names(subject_column), "Subject_title")[1]]]), ifelse(names == "", NA, names))

chart_values <- function(x, meta, groups, scale) {
  if (scale == "counts") {
    # The filter decides the library sizes, but every symbol can be drawn.
    libraries <- scale_counts(x, groups)$counts$samples
    counts <- x
    x[] <- edgeR::cpm(replace(counts, is.na(counts), 0), lib.size = libraries$lib.size * libraries$norm.factors, log = TRUE)
    # Zero counts have one value in every library, but for rounding that rank tests must not see.
    x[which(counts == 0)] <- x[which(counts == 0)[1]]
    x[is.na(counts)] <- NA
    scale <- "log2"
  }
  measured <- tested <- drawn <- x[parameters$symbols, , drop = FALSE]
  logged <- scale == "log2"
  subjects <- subjects_in(meta)
  if (relative) {
    members <- groups[[reference]]
    base <- measured
    base[] <- switch(parameters$relativeTo,
      group = apply(measured[, members, drop = FALSE], 1, mean, na.rm = TRUE),
      baseline = measured[, members[match(subjects, subjects[members], incomparables = NA)]],
      symbols = rep(each = nrow(measured), apply(x[parameters$referenceSymbols, , drop = FALSE], 2, function(v)
        if (logged || length(v) == 1) mean(v) else exp(mean(log(ifelse(v > 0, v, NA)))))))
    normalised <- if (logged) measured - base else ifelse(base > 0, measured / base, NA)
    ratio <- if (logged) 2^normalised else normalised
    drawn <- switch(parameters$values, ratio = ratio, percent = 100 * ratio,
                    "log2-ratio" = if (logged) normalised else log2(ifelse(ratio > 0, ratio, NA)))
    drawn[!is.finite(drawn)] <- NA
    if (parameters$relativeTo != "group") tested <- normalised
  }
  list(measured = measured, tested = tested, drawn = drawn, logged = logged)
}
