# Of two columns of times, the one that more of the censored have is theirs.
follow_up <- local({
  event <- happened(parameters$event[[1]])
  times <- lapply(parameters$time, variable)
  times <- times[order(sapply(times, function(time) sum(!is.na(time[event %in% 0]))))]
  list(time = ifelse(event == 1, times[[1]], times[[length(times)]]), event = event)
})
