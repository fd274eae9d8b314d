# Turns counts in `x` into log2 counts per million, and sets `kept`, a logical per row.
source("analysis/prepare/scale-counts.R")
source("analysis/prepare/log-cpm.R")
