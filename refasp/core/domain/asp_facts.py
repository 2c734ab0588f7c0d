"""The predicates that describe a domain in ASP, and a domain as facts of them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from refasp.core.domain.points import all_points, names_in, sorted_points
from refasp.core.domain.scene import Domain, sorted_pairs

# The first shape of each is the usual one.
SHAPES = {
    "object": ("object(Object)",),
    "attr": ("attr(Object,Attribute,Value)",),
    "rel": ("rel(Relation,Object,Object)", "rel(Relation,Object,Object,Object)"),
    "target": ("target(Object)", "target(Object,Object)"),
    "unlabelled": ("unlabelled(Object)", "unlabelled(Object,Object)"),
    "in_scene": ("in_scene(Object,Scene)",),
    "scene_target": ("scene_target(Scene,true)", "scene_target(true)"),
    "value": ("value(Attribute,Value)",),
    "relation": ("relation(Relation)", "relation(Relation,3)"),
    "lexicon": ("lexicon(Name,Key,Value)",),
}
_OBJECTS = {
    **dict.fromkeys(("object", "attr", "in_scene"), slice(0, 1)),
    **dict.fromkeys(("target", "unlabelled"), slice(0, None)),
    "rel": slice(1, None),
}


def arities(predicate: str) -> list[int]:
    return [shape.count(",") + 1 for shape in SHAPES[predicate]]


class Fact(NamedTuple):
    predicate: str
    names: tuple[str, ...]
    atom: str

    @property
    def objects(self) -> tuple[str, ...]:
        """The arguments that must be objects."""
        return self.names[_OBJECTS.get(self.predicate, slice(0))]

    def renamed(self, rename: Callable[[str], str]) -> "Fact":
        names = list(self.names)
        names[_OBJECTS.get(self.predicate, slice(0))] = map(rename, self.objects)
        return self._replace(names=tuple(names))


def fact_lines(domain: Domain, spell: Callable[[str], str]) -> Iterator[str]:
    """The domain in ASP, but for its lexicon, with each name as `spell` writes it."""

    def fact(predicate: str, *names: str) -> str:
        return f"{predicate}({','.join(map(spell, names))})."

    for scene, objects in domain.scenes.items():
        yield " ".join(fact("in_scene", name, scene) for name in objects)
    for name in domain.objects:
        held = (fact("attr", name, *property_) for property_ in domain.properties_of(name))
        yield " ".join([fact("object", name), *held])
    yield from (fact("value", *key) for key, holders in domain.properties.items() if not holders)
    for relation, pairs in domain.relations.items():
        yield from (fact("rel", relation, *pair) for pair in sorted_pairs(pairs))
        if not pairs:
            yield fact("relation", relation)
    for relation, triples in domain.ternaries.items():
        yield from (fact("rel", relation, *triple) for triple in sorted_points(triples))
        if not triples:
            yield f"relation({spell(relation)},3)."
    yield from (_point_labels if domain.target_arity else _scene_labels)(domain, spell)


def _point_labels(domain: Domain, spell: Callable[[str], str]) -> Iterator[str]:
    for predicate, points in (("target", domain.target), ("unlabelled", domain.unlabelled)):
        arguments = [",".join(map(spell, names_in(point))) for point in sorted_points(points)]
        if arguments:
            yield " ".join(f"{predicate}({each})." for each in arguments)


def _scene_labels(domain: Domain, spell: Callable[[str], str]) -> Iterator[str]:
    for scene in all_points(domain, 0):
        if scene not in domain.unlabelled:
            label = "true" if scene in domain.target else "false"
            yield f"scene_target({f'{spell(scene)},' if domain.scenes else ''}{label})."
