"""Objects that an isomorphism takes to one another. No formula of any logic tells them apart.

Two objects of a scene are *twins* if they have the same colour and the very same neighbours, so
that swapping them is an automorphism. Two scenes are matched by putting the objects of each in an
order, and comparing all their facts under that order. A poor order can therefore miss an
isomorphism, but cannot invent one. The order is that of colour refinement, with ties broken one
at a time, which is canonical for all but a few very regular scenes.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

# A relation by its number, followed by its objects by their positions in the scene.
_Fact: TypeAlias = tuple[int, ...]

# In an object's own facts, this stands for the object.
_ITSELF = -1
# This many rounds order a scene of a dozen objects. A larger one may be left with ties.
_MAX_ROUNDS = 24


class Orbit(NamedTuple):
    """An object, up to isomorphism: the type of its scene, and its place in scenes of that type."""

    scene_type: int
    place: int


def orbits(
    scenes: Collection[Sequence[str]],
    colours: Mapping[str, int],
    relations: Iterable[Iterable[tuple[str, ...]]],
) -> dict[str, Orbit]:
    """Each object's orbit. Twins share theirs."""
    position = {name: index for scene in scenes for index, name in enumerate(scene)}
    scene_number = {name: number for number, scene in enumerate(scenes) for name in scene}
    facts: list[list[_Fact]] = [[] for _ in scenes]
    for number, relation in enumerate(relations):
        for names in relation:
            facts[scene_number[names[0]]].append((number, *map(position.__getitem__, names)))
    types: dict[Hashable, int] = {}
    found: dict[str, Orbit] = {}
    for scene, its_facts in zip(scenes, facts, strict=True):
        its_colours = [colours[name] for name in scene]
        description, places = _described(its_colours, its_facts, is_alone=len(scenes) == 1)
        scene_type = types.setdefault(description, len(types))
        found |= {x: Orbit(scene_type, place) for x, place in zip(scene, places, strict=True)}
    return found


def _described(
    colours: list[int], facts: list[_Fact], is_alone: bool
) -> tuple[Hashable, list[int]]:
    """The whole scene with its objects in order, and for each the place of its first twin."""
    around = _facts_around(len(colours), facts)
    first_twin: dict[Hashable, int] = {}
    twin = [
        first_twin.setdefault(key, x) for x, key in enumerate(zip(colours, around, strict=True))
    ]
    if is_alone:
        return None, twin
    refined = _refined(colours, around, twin) if facts else colours
    order = sorted(range(len(colours)), key=lambda x: (refined[x], twin[x]))
    rank = {x: index for index, x in enumerate(order)}
    renamed = frozenset((number, *map(rank.__getitem__, ends)) for number, *ends in facts)
    return (tuple(colours[x] for x in order), renamed), [rank[x] for x in twin]


def _facts_around(size: int, facts: list[_Fact]) -> list[frozenset[_Fact]]:
    around: defaultdict[int, list[_Fact]] = defaultdict(list)
    for number, *ends in facts:
        for end in ends:
            around[end].append((number, *(_ITSELF if x == end else x for x in ends)))
    return [frozenset(around.get(x, ())) for x in range(size)]


def _refined(colours: list[int], around: list[frozenset[_Fact]], twin: list[int]) -> list[int]:
    """Colours that, if the rounds suffice, only twins share. A clash of hashes costs only a tie."""
    wanted = len(set(twin))
    for _ in range(_MAX_ROUNDS):
        before = len(set(colours))
        if before == wanted:
            break
        seen = [*colours, _ITSELF]  # as an index, _ITSELF picks the last
        colours = [
            hash((colour, *sorted(hash((n, *(seen[x] for x in ends))) for n, *ends in facts)))
            for colour, facts in zip(colours, around, strict=True)
        ]
        if len(set(colours)) == before:
            colours = _with_a_tie_broken(colours, twin)
    return colours


def _with_a_tie_broken(colours: list[int], twin: list[int]) -> list[int]:
    sets_of_twins = Counter(twin)
    sharers = Counter(colours[x] for x in sets_of_twins)
    tied = [x for x in sets_of_twins if sharers[colours[x]] > 1]
    chosen = min(tied, key=lambda x: (colours[x], sets_of_twins[x]), default=None)
    return [hash((colour, x == chosen)) for colour, x in zip(colours, twin, strict=True)]
