# Each variable is a list of its name, label, type, levels, how many of them are ranked, the value that means the
# event and, where a model takes it as categories, its `contrasts`: the levels with the reference first.
source("analysis/prepare/analysed-values.R")

variable <- function(v) {
  if (v$type == "symbol") return(unname(x[v$name, ]))
  text <- meta[[v$name]]
  if (v$type == "numeric") as.numeric(text) else factor(text, levels = v$levels)
}
scores <- function(v) {
  values <- variable(v)
  if (is.factor(values)) ifelse(as.integer(values) <= v$ranked, as.integer(values), NA) else values
}
predictor <- function(v) {
  values <- variable(v)
  if (length(v$contrasts) == 0) values else factor(values, if (is.numeric(values)) as.numeric(v$contrasts) else v$contrasts)
}
categories <- function(v) {
  values <- as.factor(variable(v))
  if (nlevels(values) == 2 && isTRUE(levels(values)[2] == v$contrasts[1])) relevel(values, v$contrasts[1]) else values
}
happened <- function(v) {
  event <- if (nzchar(parameters$eventValue)) parameters$eventValue else v$event
  values <- variable(v)
  if (is.numeric(values)) return(as.integer(values == as.numeric(event)))
  as.integer(if (event %in% levels(values)) values == event else tolower(values) == tolower(event))
}
group <- factor(rep("All samples", nrow(meta)), levels = if (length(groups) > 0) names(groups) else "All samples")
for (name in names(groups)) group[groups[[name]]] <- name
stack_rows <- function(items, make) do.call(rbind, unname(lapply(items, make)))
