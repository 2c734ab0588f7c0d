"""The command line. A command is a module with `EXAMPLE`, `configure` and `run`."""
