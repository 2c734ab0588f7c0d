"""Small ontologies in Turtle."""

from refasp import load_domain

FARM = "http://example.org/farm#"
PREFIXES = f"""@prefix : <{FARM}> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""
RDF = "@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> .\n"


def loaded(write, turtle, **options):
    return load_domain(write("d.ttl", PREFIXES + RDF + turtle), require_target=False, **options)


def members(domain, class_):
    return set(domain.properties["type", class_])
