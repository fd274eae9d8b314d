scale <- "linear"
