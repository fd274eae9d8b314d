x <- log2(ifelse(x + steps$logOffset > 0, x + steps$logOffset, NA))
scale <- "log2"
