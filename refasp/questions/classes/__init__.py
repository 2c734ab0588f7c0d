"""Which points a logic cannot tell apart. The engines work on these classes."""
