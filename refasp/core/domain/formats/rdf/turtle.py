"""A domain as an OWL ontology in Turtle, with the IRIs and the literals that it came with."""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from urllib.parse import quote

from refasp.core.domain import iris
from refasp.core.domain.formats.rdf import literals
from refasp.core.domain.formats.rdf.names import label_text
from refasp.core.domain.iris import Literal
from refasp.core.domain.scene import Domain, Property

_LOCAL = re.compile(r"[^\W_]\w*(?:-\w+)*", re.ASCII)
_NAMESPACES = {"": iris.CONVERTED} | {
    prefix: iris.PREFIXES[prefix] for prefix in ("owl", "rdfs", "xsd", "refasp")
}
_PREFIX = re.compile(r"[A-Za-z]\w*", re.ASCII)
_NOT_IN_IRI = re.compile(r'[\x00-\x20<>"{}|^`\\]')


def write(domain: Domain) -> str:
    writer = _Writer(domain)
    renamings = list(writer.renamings())
    sections = [
        writer.vocabulary(),
        writer.individuals(),
        writer.labels(),
        renamings,
        writer.lexicon(),
    ]
    body = [text for section in sections if (text := "\n".join(section))]
    version = iris.VERSIONS[bool(renamings)]
    header = f"<{iris.CONVERTED.removesuffix('#')}> a owl:Ontology ; refasp:version {version} ."
    return "\n\n".join(["\n".join(writer.prefixes()), header, *body]) + "\n"


class _Writer:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        attributes = dict.fromkeys(attribute for attribute, _ in domain.properties)
        self._names: dict[str, Collection[str]] = {
            "object": domain.objects,
            "class": [value for key, value in domain.properties if key == iris.CLASS_ATTRIBUTE],
            "attribute": [each for each in attributes if each != iris.CLASS_ATTRIBUTE],
            "relation": domain.relations,
        }
        self._prefixes = _prefixes_by_namespace(domain.rdf.prefixes)
        self._used = {iris.OWL, iris.REFASP}

    def prefixes(self) -> Iterator[str]:
        """Those that the other sections have used so far."""
        for namespace, prefix in self._prefixes.items():
            if namespace in self._used:
                yield f"@prefix {prefix}: <{namespace}> ."

    def vocabulary(self) -> Iterator[str]:
        yield "refasp:role a owl:AnnotationProperty ."
        for attribute in self._names["attribute"]:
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
            for other in domain.rdf.namesakes.get(self._iri("object", name), ()):
                statements.append(f"owl:sameAs {self._reference(other)}")
            if name in domain.target:
                statements.append('refasp:role "target"')
            if name in domain.unlabelled:
                statements.append('refasp:role "unlabelled"')
            yield f"{self._entity('object', name)} {' ; '.join(statements)} ."

    def labels(self) -> Iterator[str]:
        for kind, name, label in self._labels():
            predicate = self._reference(f"{iris.RDFS}label")
            yield f"{self._entity(kind, name)} {predicate} {self._spelt(label)} ."

    def lexicon(self) -> Iterator[str]:
        """What the labels do not say already."""
        said = {(name, "label", label_text(label)) for _, name, label in self._labels()}
        for word in self._domain.words():
            if word not in said:
                name, key, text = map(_string, word)
                yield f"[] refasp:name {name} ; refasp:key {key} ; refasp:text {text} ."

    def _labels(self) -> Iterator[tuple[str, str, Literal]]:
        for kind, names in self._names.items():
            for name in names:
                for label in self._domain.rdf.labels.get(self._iri(kind, name), ()):
                    yield kind, name, label

    def renamings(self) -> Iterator[str]:
        """A name that its IRI would not give back, as a label would not, is stated."""
        for kind, names in self._names.items():
            wanted = {self._iri(kind, name): name for name in names}
            for iri, name in iris.short_names(wanted, iris.RESERVED.get(kind, "")).items():
                if name != wanted[iri]:
                    yield f"{self._reference(iri)} refasp:called {_string(wanted[iri])} ."

    def _having(self, property_: Property) -> str:
        attribute, value = property_
        if attribute == iris.CLASS_ATTRIBUTE:
            return f"a {self._entity('class', value)}"
        return f"{self._entity('attribute', attribute)} {self._literal(property_)}"

    def _entity(self, kind: str, name: str) -> str:
        return self._reference(self._iri(kind, name))

    def _iri(self, kind: str, name: str) -> str:
        known = self._domain.rdf.iris.get((kind, name), "")
        if ":" in known:
            return known
        if _LOCAL.fullmatch(name):
            return iris.CONVERTED + name
        return iris.CONVERTED + "".join(x if x.isalnum() else quote(x, safe="") for x in name)

    def _literal(self, property_: Property) -> str:
        return self._spelt(literals.literals_of(property_, self._domain.rdf)[0])

    def _spelt(self, literal: Literal) -> str:
        if literal.language:
            return f"{_string(literal.text)}@{literal.language}"
        if literal.datatype == literals.STRING:
            return _string(literal.text)
        return f"{_string(literal.text)}^^{self._reference(literal.datatype)}"

    def _reference(self, iri: str) -> str:
        local = re.split("[#/]", iri)[-1]
        namespace = iri.removesuffix(local)
        if namespace in self._prefixes and _LOCAL.fullmatch(local):
            self._used.add(namespace)
            return f"{self._prefixes[namespace]}:{local}"
        return f"<{_NOT_IN_IRI.sub(lambda found: quote(found[0]), iri)}>"


def _prefixes_by_namespace(own: Mapping[str, str]) -> dict[str, str]:
    """Ours, and those of the ontology that Turtle can write. Its empty prefix goes before ours."""
    usable = {
        prefix: namespace
        for prefix, namespace in own.items()
        if not prefix or (_PREFIX.fullmatch(prefix) and prefix not in _NAMESPACES)
        if not _NOT_IN_IRI.search(namespace)
    }
    found = {namespace: prefix for prefix, namespace in (_NAMESPACES | usable).items()}
    return found | {namespace: prefix for prefix, namespace in _NAMESPACES.items() if prefix}


def _string(text: str) -> str:
    """Each of JSON's escapes is one of Turtle's."""
    return json.dumps(text, ensure_ascii=False)
