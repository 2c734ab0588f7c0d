"""The engine that finds one form in each answer set."""
