# Sets `types`, a list with the `x`, `meta`, `groups` and `scale` of each.
types <- c(list(list(x = x, meta = meta, groups = groups, scale = scale)), others)
