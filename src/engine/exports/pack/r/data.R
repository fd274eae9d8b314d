source(SAMPLES)
meta <- meta[match(samples, meta[[1]]), , drop = FALSE]
rownames(meta) <- NULL
for (name in names(subject_column)) meta[[name]] <- subject_column[[name]]
source(MATRIX)
unprepared <- list(x = x, scale = scale)
source(PREPARATION)

# The choices made in Stars ----------------------------------------------------
source(GROUPS)
groups <- lapply(groups, match, samples)
