"""Attribute selection: algorithms that choose one description of the target."""
