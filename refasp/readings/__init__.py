"""Five independent readings of a logic. They share the core's plain data, and no code."""
