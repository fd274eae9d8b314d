source(FILES)
x <- Matrix::drop0(Matrix::readMM(file.path(folder, data_file)))
dimnames(x) <- lapply(file.path(folder, name_files), readLines, encoding = "UTF-8")
x <- x[, samples, drop = FALSE]
