# In R each variable of a parameter is a list with the fields of `Described`, `usualEvent` as `event`.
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
categories <- function(v) as.factor(variable(v))
happened <- function(v) {
  event <- if (nzchar(parameters$eventValue)) parameters$eventValue else v$event
  values <- variable(v)
  if (is.numeric(values)) return(as.integer(values == as.numeric(event)))
  as.integer(if (event %in% levels(values)) values == event else tolower(values) == tolower(event))
}
group <- factor(rep("All samples", nrow(meta)), levels = if (length(groups) > 0) names(groups) else "All samples")
for (name in names(groups)) group[groups[[name]]] <- name
stack_rows <- function(items, make) do.call(rbind, unname(lapply(items, make)))
