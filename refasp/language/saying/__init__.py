"""Putting a meaning into words."""
