"""Forms and what they mean."""
