source("analysis/shared/clinical/variables.R")
source("analysis/shared/clinical/answers.R")

reversed <- names(parameters$items) %in% names(parameters$reverse)
items[, reversed] <- sum(range(points)) - items[, reversed]
colnames(items) <- paste0("item", seq_len(ncol(items)))
complete <- as.data.frame(na.omit(items))
invisible(capture.output(fit <- suppressMessages(suppressWarnings(psych::alpha(complete, warnings = FALSE)))))
answered <- rowSums(!is.na(items))
list(reliability = data.frame(questions = ncol(items), n = nrow(complete), alpha = fit$total$raw_alpha, alpha_std = fit$total$std.alpha),
     items = data.frame(mean = fit$item.stats$mean, sd = fit$item.stats$sd, r_rest = fit$item.stats$r.drop,
                        alpha_without = if (ncol(items) > 2) fit$alpha.drop$raw_alpha else NA),
     scores = data.frame(sample = meta[[1]], answered, score = ifelse(2 * answered >= ncol(items), rowMeans(items, na.rm = TRUE), NA), total = rowSums(items)))
