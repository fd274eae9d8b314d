import { ANALYSED_VALUES_R } from './analysed-values.ts';
import { GENERATOR } from './impute.ts';
import { changesValues } from './prepare-dataset.ts';
import type { Prepared } from '../base/prepared.ts';
import type { StepId, Steps } from '../base/steps.ts';

const bySize = (sizes: string): string => `
if (scale == "log2") x <- 2^x
${sizes}
x <- sweep(x, 2, (if (scale == "counts") 1e6 else exp(mean(log(sizes)))) / sizes, "*")
if (scale == "log2") x <- log2(x)`;

const NORMALISE: Record<Steps['normalise'], string> = {
  none: '',
  median: `
medians <- apply(x, 2, median, na.rm = TRUE)
x <- if (scale == "log2") sweep(x, 2, medians - mean(medians)) else sweep(x, 2, medians / exp(mean(log(medians))), "/")`,
  total: bySize('sizes <- colSums(x, na.rm = TRUE)'),
  tmm: bySize(`complete <- x[complete.cases(x), , drop = FALSE]
sizes <- colSums(complete) * edgeR::calcNormFactors(complete)`),
  quantile: `
x <- limma::normalizeQuantiles(x, ties = TRUE)`,
};

const IMPUTE: Record<Steps['impute'], string> = {
  none: '',
  'half-minimum': `
for (row in which(!complete.cases(x))) {
  present <- x[row, !is.na(x[row, ]) & (scale == "log2" | x[row, ] > 0)]
  if (length(present) > 0) x[row, is.na(x[row, ])] <- if (scale == "log2") min(present) - 1 else min(present) / 2
}`,
  'down-shift': `
means <- colMeans(x, na.rm = TRUE)
sds <- apply(x, 2, sd, na.rm = TRUE)
# Park and Miller's generator, as in Stars.
state <- steps$imputeSeed
uniform <- function() (state <<- (state * ${GENERATOR.multiplier}) %% ${GENERATOR.modulus}) / ${GENERATOR.modulus}
for (draw in 1:${GENERATOR.discarded}) uniform()
for (row in which(rowSums(!is.na(x)) > 0)) for (column in which(is.na(x[row, ])))
  x[row, column] <- qnorm(uniform(), means[column] - steps$downShift * sds[column], steps$downShiftWidth * sds[column])`,
  knn: `
measured <- t(x)
for (row in which(!complete.cases(x))) {
  distances <- signif(colMeans((measured - measured[, row])^2, na.rm = TRUE), 10)
  nearest <- order(distances, na.last = NA)
  for (column in which(is.na(x[row, ]))) {
    donors <- measured[column, nearest]
    x[row, column] <- mean(head(donors[!is.na(donors)], steps$imputeNeighbours))
  }
}`,
};

const SHARE_OF = 'function(percent, count) max(1, ceiling(percent * count / 100 - 1e-9))';

const CODE: Record<StepId, (steps: Steps) => string> = {
  zerosMissing: () => `
x[which(x == 0)] <- NA`,
  minValid: ({ validBy, log2 }) => `
share_of <- ${SHARE_OF}
valid <- !is.na(x) & x > if (scale == "counts") 0 else ${log2 ? '-steps$logOffset' : '-Inf'}
level <- ${validBy ? 'meta[[steps$validBy]]' : 'rep("all", ncol(x))'}
enough <- function(name) rowSums(valid[, level == name, drop = FALSE]) >= share_of(steps$minValid, sum(level == name))
x <- x[Reduce("|", lapply(setdiff(level, ""), enough)), , drop = FALSE]`,
  log2: () => `
x <- log2(ifelse(x + steps$logOffset > 0, x + steps$logOffset, NA))
scale <- "log2"`,
  normalise: ({ normalise }) => `${NORMALISE[normalise]}
if (scale == "counts") scale <- "linear"`,
  mostVariable: () => `
share_of <- ${SHARE_OF}
variances <- signif(apply(x, 1, var, na.rm = TRUE), 10)
least <- sort(variances, decreasing = TRUE)[share_of(steps$mostVariable, sum(!is.na(variances)))]
x <- x[which(variances >= least), , drop = FALSE]`,
  impute: ({ impute }) => `
gaps <- is.na(x)${IMPUTE[impute]}`,
  removeBatch: ({ keepEffectOf }) => `
for (row in seq_len(nrow(x))) {
  present <- !is.na(x[row, ])
  batch <- factor(meta[[steps$removeBatch]][present])
  level <- factor(${keepEffectOf ? 'meta[[steps$keepEffectOf]]' : 'rep("all", ncol(x))'}[present])
  if (nlevels(batch) < 2) next
  design <- outer(level, levels(level), "==") + 0
  whole <- cbind(design, model.matrix(~batch)[, -1])
  if (qr(whole)$rank == ncol(whole)) x[row, present] <- limma::removeBatchEffect(t(x[row, present]), batch, design = design)
}`,
};

const SCALE_FOR_DISPLAY = `
groups <- list()${ANALYSED_VALUES_R}
x <- x[kept, , drop = FALSE]`;

const ROUND_OFF = `
# So that values that are equal on paper tie.
x <- if (scale == "log2") round(x * 1e10) / 1e10 else signif(x, 10)`;

/** R code that does the same to `x` and `scale`. It sees them, `meta`, and the list `steps`. */
export function preparationR({ raw, steps, reports }: Prepared): string {
  const ids = reports.map(({ id }) => id).filter((id) => id !== 'removeBatch');
  const tested = ids.map((id) => CODE[id](steps)).join('') + (ids.some(changesValues) ? ROUND_OFF : '');
  if (ids.length === reports.length) return tested;
  const stillCounts = raw.scale === 'counts' && steps.normalise === 'none';
  return `${tested}${stillCounts ? SCALE_FOR_DISPLAY : ''}${CODE.removeBatch(steps)}${ROUND_OFF}`;
}
