"""A module for each command, with its `EXAMPLE`, `configure` and `run`."""
