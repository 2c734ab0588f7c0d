"""Readers for the folders of published corpora."""
