"""A domain whose words are their labels, as an ontology's `rdfs:label` gives them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import Any

from refasp.core.domain.iris import CLASS_ATTRIBUTE, RESERVED, RdfTerms
from refasp.core.domain.scene import Domain, Point, full_name, name_within, sorted_names
from refasp.core.logic.source.printing import declaration_text
from refasp.core.logic.syntax import CONVERSE, Logic

_WORD = re.compile(r"\w+")


def by_labels(domain: Domain, logic: Logic) -> Domain:
    """It has the same Z but for its words, and each old name still reads as an alias.

    A name stays if its label would be ambiguous, or if the logic declares or uses either.
    """
    labels = {name: entry["label"][0] for name, entry in domain.lexicon.items() if "label" in entry}
    if not (labels and domain.rdf.iris):
        return domain
    texts = (declaration_text(each, with_templates=False) for each in logic.declarations)
    own = set(_WORD.findall(" ".join(texts)))
    labels = {
        name: label
        for name, label in labels.items()
        if label[0] != CONVERSE and not any(own >= set(_WORD.findall(x)) for x in (name, label))
    }
    names = {kind: _renaming(words, labels, kind) for kind, words in _words(domain).items()}
    objects = {
        name: full_name(scene, names["object"][name_within(scene, name)])
        for name in domain.objects
        for scene in [domain.scene_of(name)]
    }

    def points(given: Iterable[Point]) -> frozenset[Any]:
        return frozenset(
            tuple(map(objects.get, x)) if isinstance(x, tuple) else objects[x] for x in given
        )

    def property_(attribute: str, value: str) -> tuple[str, str]:
        is_class = attribute == CLASS_ATTRIBUTE
        return names["attribute"][attribute], names["class"][value] if is_class else value

    labelled = points if domain.target_arity else frozenset
    return replace(
        domain,
        objects=tuple(sorted_names(objects.values())),
        scenes={x: tuple(sorted_names(points(each))) for x, each in domain.scenes.items()},
        properties={property_(*key): points(each) for key, each in domain.properties.items()},
        relations={names["relation"][x]: points(each) for x, each in domain.relations.items()},
        target=labelled(domain.target),
        unlabelled=labelled(domain.unlabelled),
        lexicon=_lexicon(domain, names),
        rdf=_terms(domain.rdf, names),
    )


def _words(domain: Domain) -> dict[str, set[str]]:
    return {
        "object": {name_within(domain.scene_of(name), name) for name in domain.objects},
        "class": {value for attribute, value in domain.properties if attribute == CLASS_ATTRIBUTE},
        "attribute": {attribute for attribute, _ in domain.properties},
        "relation": set(domain.relations),
    }


def _renaming(names: Collection[str], labels: Mapping[str, str], kind: str) -> dict[str, str]:
    wanted = {name: labels[name] for name in names if name in labels}
    uses = Counter([*wanted.values(), *names, RESERVED.get(kind)])
    return {name: name for name in names} | {x: y for x, y in wanted.items() if uses[y] == 1}


def _lexicon(
    domain: Domain, names: Mapping[str, Mapping[str, str]]
) -> dict[str, Mapping[str, tuple[str, ...]]]:
    """What was said of a word is now said of its label."""
    renamed = {x: y for each in names.values() for x, y in each.items() if x != y}
    lexicon = {name: entry for name, entry in domain.lexicon.items() if name not in renamed}
    for name, label in renamed.items():
        if rest := {key: each for key, each in domain.lexicon[name].items() if key != "label"}:
            lexicon[label] = rest
    return lexicon


def _terms(old: RdfTerms, names: Mapping[str, Mapping[str, str]]) -> RdfTerms:
    iris = {(kind, names[kind].get(x, x)): iri for (kind, x), iri in old.iris.items()}
    aliases = {(kind, alias): names[kind].get(x, x) for (kind, alias), x in old.aliases.items()}
    aliases |= {(kind, x): y for kind, each in names.items() for x, y in each.items()}
    return RdfTerms(iris, aliases)
