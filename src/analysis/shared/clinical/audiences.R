audiences <- if (length(groups) > 0) groups else list(seq_len(nrow(meta)))
