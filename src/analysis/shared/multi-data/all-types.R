# Sets `types`, a list with the `x`, `meta`, `groups`, `scale` and `steps` of each.
types <- c(list(list(x = x, meta = meta, groups = groups, scale = scale, steps = steps)), others)
