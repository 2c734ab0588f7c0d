"""Domains in RDF and OWL, read as a closed world."""
