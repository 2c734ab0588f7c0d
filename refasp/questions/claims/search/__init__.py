"""Searching the scenes of one size for those that satisfy an obligation."""
