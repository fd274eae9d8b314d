# A chart tests these, with the batch in its model.
before_batch_removal <- list(x = x, scale = scale)
