"""Probability distributions over the forms that refer."""
