source("analysis/prepare/analysed-values.R")
source("analysis/stats/model/course-model.R")
source("analysis/stats/planned-pairs.R")

model <- models[[1]]
knots <- as.numeric(model$knots)
group <- rep(1, nrow(meta))
for (index in seq_along(groups)) group[groups[[index]]] <- index
subject <- if (nzchar(model$subject)) c(subject_column, meta)[[model$subject]] else ""
subject <- ifelse(rep_len(subject, nrow(meta)) == "", meta$Sample_ID, subject)
rows <- do.call(rbind, lapply(model$outcomes, function(name) data.frame(
  row = seq_along(group), subject, group,
  time = as.numeric(model$times)[match(if (nzchar(model$timeColumn)) meta[[model$timeColumn]] else name, model$levels)],
  value = if (!name %in% names(meta)) unname(x[name, ]) else if (length(model$ranks) > 0) match(meta[[name]], model$ranks) else as.numeric(meta[[name]]))))
for (name in setdiff(model$terms, model$categories)) rows <- rows[meta[[name]][rows$row] != "", ]
rows <- rows[complete.cases(rows) & (rows$row %in% which(complete.cases(meta[model$terms])) | length(model$terms) == 0), ]
# Replicates are averaged.
key <- with(rows, paste(subject, group, time))
d <- transform(rows, value = ave(value, key))[!duplicated(key), ]
terms <- do.call(cbind, c(list(matrix(0, nrow(rows), 0)), lapply(model$terms, function(name) {
  values <- meta[[name]][rows$row]
  if (name %in% model$categories) outer(values, unique(values), "==") + 0 else cbind(as.numeric(values))
})))
terms <- rowsum(terms, key, reorder = FALSE) / c(table(key)[unique(key)])
cells <- with(d, paste(group, findInterval(time, knots, left.open = TRUE)))
cells <- outer(cells, unique(cells), "==")
independent <- with(qr(cbind(cells, terms)), pivot[seq_len(rank)]) - ncol(cells)

offset <- if (model$logged && any(d$value == 0)) min(d$value[d$value > 0]) else 0
fit <- fit_courses(transform(d, value = if (model$logged) log(value + offset) else value), knots, model$variation, terms[, independent[independent > 0], drop = FALSE], isTRUE(model$byGroup))
own_unit <- function(value) if (model$logged) exp(fit$origin + value) - offset else fit$origin + value
each_group <- seq_len(max(d$group))
has <- function(among) Filter(function(knot) all(sapply(among, function(group) !is.null(fit$mean(group, knot)))), seq_along(knots))
shared <- has(each_group)
means_of <- function(group, at = shared) do.call(rbind, lapply(at, function(knot) fit$mean(group, knot)))
stack <- function(items, make) do.call(rbind, lapply(items, make))
steps <- function(means) if (NROW(means) > 1) diff(means)

tables <- list("time-course" = fit$test(steps(Reduce("+", lapply(each_group, means_of)))))
if (length(each_group) > 1) tables[["time-course"]] <- rbind(
  fit$test(if (length(shared) > 0) steps(stack(each_group, function(group) colMeans(means_of(group))))), tables[["time-course"]],
  fit$test(stack(combn(each_group, 2, simplify = FALSE), function(pair) steps(means_of(pair[2], has(pair)) - means_of(pair[1], has(pair))))))

pairs <- lapply(strsplit(as.character(model$pairs), " "), as.numeric)
compared <- function(estimates) with(test_family(estimates, parameters$pairCorrection), {
  shown <- if (model$logged) exp else identity
  data.frame(diff, ratio = exp(diff), lower = shown(lower), upper = shown(upper), p, p_unadjusted = 2 * pt(-q, df), df)
})
if (length(pairs) > 0) tables$times <- compared(stack(seq_along(knots), function(knot) stack(pairs, function(pair)
  if (knot %in% has(pair) && any(fit$mean(pair[1], knot) != 0)) fit$estimate(fit$mean(pair[2], knot) - fit$mean(pair[1], knot)))))
margin_of <- function(found) if (found$se > 0) qt(0.975, found$df) * found$se else 0
tables$means <- stack(each_group, function(group) stack(seq_along(knots), function(knot) {
  v <- d$value[d$group == group & d$time == knots[knot]]
  found <- if (knot %in% has(group)) fit$estimate(fit$mean(group, knot)) else list(diff = NA, se = 0)
  limits <- own_unit(found$diff + c(0, -1, 1) * margin_of(found))
  data.frame(n = length(v), mean = mean(v), sd = sd(v), fitted = limits[1], lower = limits[2], upper = limits[3])
}))
if (model$isEven || length(shared) < 2) return(tables)

widths_of <- function(times) (c(diff(times), 0) + c(0, diff(times))) / 2
widths <- widths_of(knots[shared])
span <- range(knots[shared])
areas <- lapply(each_group, function(group) {
  heights <- own_unit(apply(means_of(group), 1, function(L) fit$estimate(L)$diff))
  area <- sum(widths * heights)
  list(area = area, L = drop((if (model$logged) widths * (heights + offset) / area else widths) %*% means_of(group)))
})
tables$areas <- stack(areas, function(own) {
  margins <- c(-1, 1) * margin_of(fit$estimate(own$L))
  limits <- if (model$logged) own$area * exp(margins) else own$area + margins
  data.frame(from = span[1], to = span[2], area = own$area, lower = limits[1], upper = limits[2])
})
if (length(pairs) > 0) tables[["area-pairs"]] <- compared(stack(pairs, function(pair) {
  found <- fit$estimate(areas[[pair[2]]]$L - areas[[pair[1]]]$L)
  if (model$logged) found$diff <- log(areas[[pair[2]]]$area / areas[[pair[1]]]$area)
  found
}))
curves <- split(d, list(factor(d$subject, unique(d$subject)), d$group), drop = TRUE)
tables$subjects <- stack(unname(curves), function(own) with(own[order(own$time), ], {
  within <- time >= span[1] & time <= span[2]
  data.frame(n = length(time), area = if (all(span %in% time)) sum(widths_of(time[within]) * value[within]) else NA)
}))
tables
