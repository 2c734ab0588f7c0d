"""Small random scenes. They tell forms apart quickly, and show nothing about all scenes."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import cycle
from random import Random
from typing import Any

from refasp.core.domain.scene import Domain, full_name
from refasp.questions.claims.mentions import Mentions
from refasp.questions.claims.search.facts import Fact, NumberedScene, as_domain, possible_facts

_SIZES = (3, 4, 2, 5)
_DENSITIES = (0.5, 0.3, 0.7)


def random_scenes(mentions: Mentions, single_valued: bool = False) -> Iterator[Domain]:
    """An endless sequence, which is the same each time."""
    random = Random(0)
    for usual, density in zip(cycle(_SIZES), cycle(_DENSITIES)):
        size = max(usual, len(mentions.objects))
        facts = [x for x in possible_facts(mentions.words(), size) if random.random() < density]
        random.shuffle(facts)
        amounts = {
            (attribute, each): Fraction(random.randrange(4))
            for attribute in sorted(mentions.measures)
            for each in range(size)
        }
        kept = _allowed(facts, mentions, single_valued)
        yield as_domain(NumberedScene(size, frozenset(kept), amounts), mentions)


def side_by_side(scenes: Sequence[Domain]) -> Domain:
    """One domain of several scenes, with no target."""
    named = {f"s{number}": scene for number, scene in enumerate(scenes, 1)}

    def gathered(field: str) -> dict[Any, frozenset[Any]]:
        extensions: dict[Any, set[Any]] = {}
        for name, scene in named.items():
            for word, members in getattr(scene, field).items():
                extensions.setdefault(word, set()).update(_moved(name, x) for x in members)
        return {word: frozenset(members) for word, members in extensions.items()}

    objects = {name: _moved(name, scene.objects) for name, scene in named.items()}
    return Domain(
        tuple(name for each in objects.values() for name in each),
        gathered("properties"),
        gathered("relations"),
        frozenset(),
        ternaries=gathered("ternaries"),
        scenes=objects,
    )


def _moved(scene: str, names: Any) -> Any:
    is_one = isinstance(names, str)
    return full_name(scene, names) if is_one else tuple(full_name(scene, x) for x in names)


def _allowed(facts: list[Fact], mentions: Mentions, single_valued: bool) -> Iterator[Fact]:
    """The facts, but for those that could give an object a second value where it may have one."""
    valued = set()
    for word, objects in facts:
        attribute = word.label[0]
        if word.kind == "property" and (single_valued or attribute in mentions.measures):
            if (attribute, objects) in valued:
                continue
            valued.add((attribute, objects))
        if not (single_valued and word.kind == "sharing"):
            yield word, objects
