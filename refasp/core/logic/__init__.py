"""Logics and their forms, as plain data. What they mean is left to the readings."""
