"""The questions that are put to the readings."""
