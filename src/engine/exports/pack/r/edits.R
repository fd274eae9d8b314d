# The edits made in Stars, laid over the data as read --------------------------
edited_samples <- local({
  source("engine/exports/pack/r/cell-edits.R")
  source(HELPERS)

  source(STEPS)
  sheet
})
