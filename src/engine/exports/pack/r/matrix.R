source(FILES)
packed <- read_packed(data_file, text_columns)
source(EDITS)
values <- unclass(packed)[-seq_len(text_columns)]
x <- matrix(unlist(values[match(samples, names(values))], use.names = FALSE), ncol = length(samples),
            dimnames = list(packed[[1]], samples))
