"""A domain as an OWL ontology in Turtle, with the IRIs and the literals that it came with."""

import json
import re
from collections.abc import Collection, Iterator
from urllib.parse import quote

from refasp.core.domain import iris
from refasp.core.domain.formats.rdf import literals
from refasp.core.domain.scene import Domain, Property

_LOCAL = re.compile(r"[^\W_]\w*(?:-\w+)*", re.ASCII)
_NAMESPACES = {"": iris.CONVERTED, "owl": iris.OWL, "xsd": iris.XSD, "refasp": iris.REFASP}
_NOT_IN_IRI = re.compile(r'[\x00-\x20<>"{}|^`\\]')


def write(domain: Domain) -> str:
    writer = _Writer(domain)
    renamings = list(writer.renamings())
    sections = [
        _header(iris.VERSIONS[bool(renamings)]),
        writer.vocabulary(),
        writer.individuals(),
        renamings,
        _lexicon(domain),
    ]
    return "\n\n".join(text for section in sections if (text := "\n".join(section))) + "\n"


def _header(version: str) -> Iterator[str]:
    yield from (f"@prefix {prefix}: <{iri}> ." for prefix, iri in _NAMESPACES.items())
    yield ""
    yield f"<{iris.CONVERTED.removesuffix('#')}> a owl:Ontology ; refasp:version {version} ."


class _Writer:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._classes = [value for key, value in domain.properties if key == iris.CLASS_ATTRIBUTE]
        attributes = dict.fromkeys(attribute for attribute, _ in domain.properties)
        self._attributes = [each for each in attributes if each != iris.CLASS_ATTRIBUTE]

    def vocabulary(self) -> Iterator[str]:
        yield "refasp:role a owl:AnnotationProperty ."
        for attribute in self._attributes:
            yield f"{self._entity('attribute', attribute)} a owl:DatatypeProperty ."
        for key, holders in self._domain.properties.items():
            if key[0] == iris.CLASS_ATTRIBUTE:
                yield f"{self._entity('class', key[1])} a owl:Class ."
            elif not holders:
                yield f"{self._entity('attribute', key[0])} refasp:value {self._literal(key)} ."
        for relation in self._domain.relations:
            yield f"{self._entity('relation', relation)} a owl:ObjectProperty ."

    def individuals(self) -> Iterator[str]:
        domain = self._domain
        for name in domain.objects:
            statements = ["a owl:NamedIndividual", *map(self._having, domain.properties_of(name))]
            for relation, end in domain.edges_from(name):
                statements.append(
                    f"{self._entity('relation', relation)} {self._entity('object', end)}"
                )
            if name in domain.target:
                statements.append('refasp:role "target"')
            if name in domain.unlabelled:
                statements.append('refasp:role "unlabelled"')
            yield f"{self._entity('object', name)} {' ; '.join(statements)} ."

    def renamings(self) -> Iterator[str]:
        """A name that its IRI would not give back, as a label would not, is stated."""
        kinds: dict[str, Collection[str]] = {
            "object": self._domain.objects,
            "class": self._classes,
            "attribute": self._attributes,
            "relation": self._domain.relations,
        }
        for kind, names in kinds.items():
            wanted = {self._iri(kind, name): name for name in names}
            for iri, name in iris.short_names(wanted, iris.RESERVED.get(kind, "")).items():
                if name != wanted[iri]:
                    yield f"{_reference(iri)} refasp:called {_string(wanted[iri])} ."

    def _having(self, property_: Property) -> str:
        attribute, value = property_
        if attribute == iris.CLASS_ATTRIBUTE:
            return f"a {self._entity('class', value)}"
        return f"{self._entity('attribute', attribute)} {self._literal(property_)}"

    def _entity(self, kind: str, name: str) -> str:
        return _reference(self._iri(kind, name))

    def _iri(self, kind: str, name: str) -> str:
        known = self._domain.rdf.iris.get((kind, name), "")
        if ":" in known:
            return known
        if _LOCAL.fullmatch(name):
            return iris.CONVERTED + name
        return iris.CONVERTED + "".join(x if x.isalnum() else quote(x, safe="") for x in name)

    def _literal(self, property_: Property) -> str:
        literal = literals.literals_of(property_, self._domain.rdf)[0]
        if literal.language:
            return f"{_string(literal.text)}@{literal.language}"
        is_plain = literal.datatype == literals.STRING
        return _string(literal.text) + ("" if is_plain else f"^^{_reference(literal.datatype)}")


def _lexicon(domain: Domain) -> Iterator[str]:
    for word in domain.words():
        name, key, text = map(_string, word)
        yield f"[] refasp:name {name} ; refasp:key {key} ; refasp:text {text} ."


def _reference(iri: str) -> str:
    for prefix, namespace in _NAMESPACES.items():
        if iri.startswith(namespace) and _LOCAL.fullmatch(iri, len(namespace)):
            return f"{prefix}:{iri.removeprefix(namespace)}"
    return f"<{_NOT_IN_IRI.sub(lambda found: quote(found[0]), iri)}>"


def _string(text: str) -> str:
    """Each of JSON's escapes is one of Turtle's."""
    return json.dumps(text, ensure_ascii=False)
