# Unlike ^, it leaves NA^0 and 1^NA missing.
power <- function(x, exponent) finite(x^exponent + 0 * x * exponent)
