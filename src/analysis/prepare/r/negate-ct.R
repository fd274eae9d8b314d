# Each cycle doubles the product, so -Ct is a log2 amount.
x <- -x
scale <- "log2"
