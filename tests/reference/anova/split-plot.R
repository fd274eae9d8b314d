# Records the split-plot ANOVA of the chicks on diets 3 and 4 that were weighed every time. Run it in this folder.
chicks <- subset(ChickWeight, Diet %in% 3:4 & Time %in% c(0, 6, 12, 18))
weights <- na.omit(tapply(chicks$weight, list(droplevels(chicks$Chick), chicks$Time), mean))
diet <- factor(chicks$Diet[match(rownames(weights), chicks$Chick)])
weights <- weights[order(diet), ]
diet <- sort(diet)
p <- anova(lm(weights ~ diet), X = ~1, test = "Spherical")[["H-F Pr"]]
block <- rbind(c("Day", paste("Diet", diet)), cbind(colnames(weights), t(weights)))
writeLines(jsonlite::toJSON(list(block = unname(block), factor = p[1], interaction = p[2]), digits = NA, auto_unbox = TRUE), "split-plot.json")
