source("analysis/shared/clinical/variables.R")

curve_of <- function(v, sign) {
  curve <- pROC::roc(happened(parameters$outcome[[1]]), sign * scores(v), levels = 0:1, direction = "<")
  curve$sign <- sign
  curve
}
curves <- lapply(parameters$markers, function(v) {
  curve <- curve_of(v, if (parameters$direction == "lower") -1 else 1)
  if (parameters$direction == "auto" && curve$auc < 0.5 - 1e-12) curve_of(v, -1) else curve
})
# pROC puts its thresholds between the values; Stars names the value above each.
points <- function(curve) with(curve, data.frame(cutoff = sign * sort(unique(predictor), decreasing = TRUE),
                                                 sensitivity = rev(sensitivities)[-1], specificity = rev(specificities)[-1]))
list(cutoffs = stack_rows(curves, points), roc = stack_rows(curves, function(curve) {
  limits <- suppressWarnings(as.numeric(pROC::ci.auc(curve, method = "delong")))
  if (limits[1] == limits[3]) limits[] <- NA
  all <- points(curve)
  data.frame(cases = length(curve$cases), controls = length(curve$controls), auc = as.numeric(curve$auc), lower = limits[1], upper = limits[3],
             all[which.max(round(all$sensitivity + all$specificity, 12)), ])
}))
