"""Whether a target can be named, and the shortest forms that name it."""
