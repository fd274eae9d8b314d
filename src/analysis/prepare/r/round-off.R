# So that values that are equal on paper tie.
x <- if (scale == "log2") round(x * 1e10) / 1e10 else signif(x, 10)
