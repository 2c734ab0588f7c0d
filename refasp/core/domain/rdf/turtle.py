"""A domain as an OWL ontology in Turtle. rdflib's own writer would respell its numerals."""

import json
import re
from collections.abc import Iterator
from urllib.parse import quote

from refasp.core.domain import iris
from refasp.core.domain.scene import Domain, Property

_PREFIXED = re.compile(r"[^\W_]\w*(?:-\w+)*", re.ASCII)
_DATATYPES = {
    "xsd:integer": re.compile(r"[-+]?[0-9]+"),
    "xsd:decimal": re.compile(r"[-+]?[0-9]*\.[0-9]+"),
    "xsd:double": re.compile(r"[-+]?[0-9]*\.?[0-9]+[eE][-+]?[0-9]+"),
    "xsd:boolean": re.compile(r"true|false"),
}


def write(domain: Domain) -> str:
    sections = [_header(), _vocabulary(domain), _individuals(domain), _lexicon(domain)]
    return "\n\n".join(text for section in sections if (text := "\n".join(section))) + "\n"


def _header() -> Iterator[str]:
    namespaces = {"": iris.CONVERTED, "owl": iris.OWL, "xsd": iris.XSD, "refasp": iris.REFASP}
    yield from (f"@prefix {prefix}: <{iri}> ." for prefix, iri in namespaces.items())
    yield ""
    yield f"<{iris.CONVERTED.removesuffix('#')}> a owl:Ontology ; refasp:version {iris.VERSION} ."


def _vocabulary(domain: Domain) -> Iterator[str]:
    yield "refasp:role a owl:AnnotationProperty ."
    attributes = dict.fromkeys(attribute for attribute, _ in domain.properties)
    for attribute in attributes:
        if attribute != iris.CLASS_ATTRIBUTE:
            yield f"{_entity(attribute)} a owl:DatatypeProperty ."
    for (attribute, value), holders in domain.properties.items():
        if attribute == iris.CLASS_ATTRIBUTE:
            yield f"{_entity(value)} a owl:Class ."
        elif not holders:
            yield f"{_entity(attribute)} refasp:value {_literal(value)} ."
    yield from (f"{_entity(relation)} a owl:ObjectProperty ." for relation in domain.relations)


def _individuals(domain: Domain) -> Iterator[str]:
    for name in domain.objects:
        statements = ["a owl:NamedIndividual", *map(_having, domain.properties_of(name))]
        statements += [f"{_entity(key)} {_entity(end)}" for key, end in domain.edges_from(name)]
        if name in domain.target:
            statements.append('refasp:role "target"')
        if name in domain.unlabelled:
            statements.append('refasp:role "unlabelled"')
        yield f"{_entity(name)} {' ; '.join(statements)} ."


def _lexicon(domain: Domain) -> Iterator[str]:
    for word in domain.words():
        name, key, text = map(_string, word)
        yield f"[] refasp:name {name} ; refasp:key {key} ; refasp:text {text} ."


def _having(property_: Property) -> str:
    attribute, value = property_
    if attribute == iris.CLASS_ATTRIBUTE:
        return f"a {_entity(value)}"
    return f"{_entity(attribute)} {_literal(value)}"


def _entity(name: str) -> str:
    if _PREFIXED.fullmatch(name):
        return f":{name}"
    escaped = "".join(char if char.isalnum() else quote(char, safe="") for char in name)
    return f"<{iris.CONVERTED}{escaped}>"


def _literal(value: str) -> str:
    for datatype, spelling in _DATATYPES.items():
        if spelling.fullmatch(value):
            return f'"{value}"^^{datatype}'
    return _string(value)


def _string(text: str) -> str:
    """Each of JSON's escapes is one of Turtle's."""
    return json.dumps(text, ensure_ascii=False)
