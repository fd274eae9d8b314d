local({
  source(DATA)
  list(x = x, meta = meta, groups = groups, scale = scale, steps = steps)
})
