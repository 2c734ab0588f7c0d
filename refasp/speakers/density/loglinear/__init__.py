"""A log-linear model over all of Z, in any logic."""
