"""Listing Z: choosing an engine, unpacking its forest, and filtering its forms."""
