"""What is said of each object, on a card or in a row."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from refasp.core.domain.iris import local_name
from refasp.core.domain.scene import Domain, Property, Triple, name_within
from refasp.core.notation.words import Words

_COLOURS = "black blue brown gray green grey orange pink purple red white yellow".split()  # noqa: SIM905
_OUTLINES = {
    "cube": "M-10-10h20v20h-20z",
    "sphere": "M-11 0a11 11 0 1 0 22 0a11 11 0 1 0-22 0z",
    "triangle": "M0-11l12 21h-24z",
    "cylinder": "M-8-8a8 3 0 0 1 16 0v16a8 3 0 0 1-16 0zM-8-8a8 3 0 0 0 16 0",
    "arch": "M-12 8v-16h24v16h-6a6 6 0 0 0-12 0z",
    "rectangle": "M-13-6h26v12h-26z",
    "hexagon": "M-12 0l6-10h12l6 10l-6 10h-12z",
}
_OUTLINES |= {"ball": _OUTLINES["sphere"], "box": _OUTLINES["cube"], "cone": _OUTLINES["triangle"]}
_OUTLINES["rect"] = _OUTLINES["rectangle"]
# A drop of paint, for an object with a colour and no shape that we can draw.
_SWATCH = "M0-10l6 10a7 7 0 1 1-12 0z"


class Link(NamedTuple):
    """The other ends of a relation that leads from an object, to it, or both."""

    relation: str
    way: Literal["out", "in", "both"]
    others: list[str]


class Card(NamedTuple):
    """`role` is target, unlabelled or distractor, or is empty if the target is not of objects.

    The `telling` properties part it from all that its properties can, and the `rest` follow.
    `triples` are those that it stands in, each after the name of its relation.
    """

    name: str
    role: str
    telling: list[str]
    rest: list[str]
    links: list[Link]
    triples: Sequence[tuple[str, Triple]] = ()
    other_name: str = ""
    colour: str | None = None
    outline: str | None = None

    @property
    def facts(self) -> int:
        linked = sum(len(each.others) for each in self.links) + 3 * len(self.triples)
        return len(self.telling) + len(self.rest) + linked

    @property
    def length(self) -> int:
        """About how many characters it has."""
        linked = (word for link in self.links for word in (link.relation, *link.others))
        return sum(len(word) + 2 for word in (self.name, *self.telling, *self.rest, *linked))


def other_name(name: str, domain: Domain) -> str:
    """An individual's label, or if it goes by its label, the end of its IRI."""
    own = name_within(domain.scene_of(name), name)
    iri = domain.rdf.iris.get(("object", own), own)
    labels = domain.lexicon.get(own, {}).get("label", ())
    return ", ".join(labels) or (local_name(iri) if own not in (iri, local_name(iri)) else "")


class Cards:
    def __init__(self, domain: Domain, words: Words) -> None:
        self._domain = domain
        self._words = words
        self._triples: dict[str, list[tuple[str, Triple]]] = {}
        for relation, triples in domain.ternaries.items():
            for triple in sorted(triples):
                for name in dict.fromkeys(triple):
                    self._triples.setdefault(name, []).append((relation, triple))
        self._ends: dict[str, dict[tuple[str, bool], list[str]]] = {x: {} for x in domain.objects}
        for source, relation, end in self.edges():
            self._ends[source].setdefault((relation, True), []).append(end)
        for source, relation, end in self.edges():
            if source != end:
                self._ends[end].setdefault((relation, False), []).append(source)

    def edges(self) -> Iterator[tuple[str, str, str]]:
        for name in self._domain.objects:
            yield from ((name, relation, end) for relation, end in self._domain.edges_from(name))

    def card(self, name: str) -> Card:
        held, telling = self._domain.properties_of(name), self._telling(name)
        colours = (v for key, v in held if key.lower().startswith("colo") and v in _COLOURS)
        colour = next(colours, None)
        return self.row(name)._replace(
            telling=[self._words.spell(*key) for key in telling],
            rest=[self._words.spell(*key) for key in held if key not in telling],
            colour=colour,
            outline=next((_OUTLINES[v] for _, v in held if v in _OUTLINES), colour and _SWATCH),
        )

    def row(self, name: str) -> Card:
        """Properties keep the domain's order, so that rows can be compared."""
        held = [self._words.spell(*key) for key in self._domain.properties_of(name)]
        links, triples = list(self._links(name)), self._triples.get(name, ())
        return Card(
            name, self._role(name), [], held, links, triples, other_name(name, self._domain)
        )

    def _links(self, name: str) -> Iterator[Link]:
        ends = self._ends[name]
        for (relation, is_outgoing), others in ends.items():
            if others != ends.get((relation, not is_outgoing)):
                yield Link(relation, "out" if is_outgoing else "in", others)
            elif is_outgoing:
                yield Link(relation, "both", others)

    def _role(self, name: str) -> str:
        if self._domain.target_arity != 1:
            return ""
        if name in self._domain.target:
            return "target"
        return "unlabelled" if name in self._domain.unlabelled else "distractor"

    def _telling(self, name: str) -> list[Property]:
        """In turn, the property that rules out most of the objects that are left."""
        holders, held = self._domain.properties, self._domain.properties_of(name)
        scene = self._domain.scenes.get(self._domain.scene_of(name), self._domain.objects)
        left, chosen = frozenset(scene), []
        while held and len(left) > 1:
            best = min(held, key=lambda key: len(left & holders[key]))
            if left <= holders[best]:
                break
            chosen.append(best)
            left &= holders[best]
        return chosen
