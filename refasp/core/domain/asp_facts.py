"""The predicates that describe a domain in ASP, and a domain as facts of them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from refasp.core.domain.scene import Domain, sorted_names, sorted_pairs

SHAPES = {
    "object": "object(Object)",
    "attr": "attr(Object,Attribute,Value)",
    "rel": "rel(Relation,Object,Object)",
    "target": "target(Object)",
    "value": "value(Attribute,Value)",
    "relation": "relation(Relation)",
    "unlabelled": "unlabelled(Object)",
    "lexicon": "lexicon(Name,Key,Value)",
}


def arity(predicate: str) -> int:
    return SHAPES[predicate].count(",") + 1


class Fact(NamedTuple):
    predicate: str
    names: tuple[str, ...]
    atom: str


def fact_lines(domain: Domain, spell: Callable[[str], str]) -> Iterator[str]:
    """The domain in ASP, but for its lexicon, with each name as `spell` writes it."""

    def fact(predicate: str, *names: str) -> str:
        return f"{predicate}({','.join(map(spell, names))})."

    for name in domain.objects:
        held = (fact("attr", name, *property_) for property_ in domain.properties_of(name))
        yield " ".join([fact("object", name), *held])
    yield from (fact("value", *key) for key, holders in domain.properties.items() if not holders)
    for relation, pairs in domain.relations.items():
        yield from (fact("rel", relation, *pair) for pair in sorted_pairs(pairs))
        if not pairs:
            yield fact("relation", relation)
    for predicate, names in (("target", domain.target), ("unlabelled", domain.unlabelled)):
        if names:
            yield " ".join(fact(predicate, name) for name in sorted_names(names))
