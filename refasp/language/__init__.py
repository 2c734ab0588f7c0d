"""Natural language, in and out."""
