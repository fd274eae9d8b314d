# The preparation, of all samples together -------------------------------------
source(STEPS)

source(ANALYSED)
analysed <- match(analysed, samples)
samples <- samples[analysed]
x <- x[, analysed, drop = FALSE]
meta <- meta[analysed, , drop = FALSE]
unprepared$x <- unprepared$x[, analysed, drop = FALSE]
