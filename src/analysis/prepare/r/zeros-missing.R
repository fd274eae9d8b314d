x[which(x == 0)] <- NA
