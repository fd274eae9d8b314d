gaps <- is.na(x)
means <- colMeans(x, na.rm = TRUE)
sds <- apply(x, 2, sd, na.rm = TRUE)
# Park and Miller's generator, as in Stars.
state <- steps$imputeSeed
uniform <- function() (state <<- (state * 48271) %% 2147483647) / 2147483647
for (draw in 1:10) uniform()
for (row in which(rowSums(!is.na(x)) > 0)) for (column in which(is.na(x[row, ])))
  x[row, column] <- qnorm(uniform(), means[column] - steps$downShift * sds[column], steps$downShiftWidth * sds[column])
