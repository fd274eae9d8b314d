x <- sweep(x, 2, (if (scale == "counts") 1e6 else exp(mean(log(sizes)))) / sizes, "*")
if (scale == "log2") x <- log2(x)
