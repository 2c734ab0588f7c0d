"""A packed list of forms as plain data, which an engine makes and a proof checks."""
