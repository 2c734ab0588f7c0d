"""The names of the notations."""

NOTATIONS = ("text", "ascii", "spf", "asp", "json", "latex")
MANCHESTER = "manchester"
