"""Domains as JSON, in our own layout or as scene graphs."""
