"""Exact probabilities over every form: a prior, a learner, speakers and listeners."""
