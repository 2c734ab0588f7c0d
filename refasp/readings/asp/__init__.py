"""Listing forms with clingo. Python supplies facts; every rule is in encodings/."""
