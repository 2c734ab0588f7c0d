"""What `learned` can say: properties of the target, and of a chain of landmarks from it."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import NamedTuple, TypeAlias

from refasp.core.domain.datasets.trials import Trial
from refasp.core.domain.scene import Domain
from refasp.speakers.selection.description import GraphEdge, distractors_in, referent
from refasp.speakers.selection.preference import in_order, is_type

# The attributes said of the target, then those of its landmark if it has one, and so on.
Pattern: TypeAlias = tuple[tuple[str, ...], ...]

# Shorter chains come first, so only a crowded scene loses any, and then the long ones.
_MOST_CHAINS = 100


class ObjectPath(NamedTuple):
    """Distinct objects, and the relation that leads from each to the next."""

    objects: tuple[str, ...]
    relations: tuple[str, ...] = ()

    def onward(self, domain: Domain, relations: Collection[str]) -> Iterator["ObjectPath"]:
        for relation, end in domain.edges_from(self.objects[-1]):
            if relation in relations and end not in self.objects:
                yield ObjectPath((*self.objects, end), (*self.relations, relation))


class Chain:
    """A path from the target, and the edges on it. A description is a bit mask over those.

    Each of the `rivals` is the mask of what is true of a like path from a distractor.
    """

    def __init__(self, domain: Domain, path: ObjectPath) -> None:
        self.path = path
        self.edges: list[GraphEdge] = []
        self.roles: list[int] = []
        for role, name in enumerate(path.objects):
            own = [GraphEdge(name, each, name) for each in in_order(domain.properties_of(name))]
            if role < len(path.relations):
                own.append(GraphEdge(name, (path.relations[role],), path.objects[role + 1]))
            self.edges += own
            self.roles += [role] * len(own)
        self.links = _mask([not edge.is_property for edge in self.edges])
        self.types = _mask([edge.is_property and is_type(edge.label[0]) for edge in self.edges])
        others = [ObjectPath((name,)) for name in sorted(distractors_in(domain))]
        for relation in path.relations:
            others = [longer for other in others for longer in other.onward(domain, [relation])]
        self.rivals = [self._true_of(domain, other) for other in others]
        self._distinct = set(self.rivals)

    def _true_of(self, domain: Domain, other: ObjectPath) -> int:
        return _mask(
            [
                not edge.is_property or other.objects[role] in domain.properties[edge.label]
                for edge, role in zip(self.edges, self.roles, strict=True)
            ]
        )

    def saying(self, pattern: Pattern) -> int:
        pairs = zip(self.edges, self.roles, strict=True)
        return self.links | _mask([edge.label[0] in pattern[role] for edge, role in pairs])

    def distinguishes(self, mask: int) -> bool:
        return all(mask & ~rival for rival in self._distinct)


def _mask(bits: list[bool]) -> int:
    return sum(1 << index for index, is_set in enumerate(bits) if is_set)


def members(mask: int) -> list[int]:
    return [index for index in range(mask.bit_length()) if mask >> index & 1]


def chains(domain: Domain, relations: Collection[str], most_landmarks: int) -> list[Chain]:
    paths = level = [ObjectPath((referent(domain),))]
    for _ in range(most_landmarks):
        longer = (each for path in level for each in path.onward(domain, relations))
        level = list(islice(longer, _MOST_CHAINS - len(paths)))
        paths = paths + level
    return [Chain(domain, path) for path in paths]


def observed(trial: Trial) -> tuple[ObjectPath, Pattern]:
    """The nearest to the trial's description that a chain can say.

    A false value counts as the true one, since the speaker did choose that attribute.
    """
    domain, path = trial.domain, ObjectPath((referent(trial.domain),))
    while steps := [
        longer
        for longer in path.onward(domain, domain.relations)
        if (len(path.relations), longer.relations[-1], longer.objects[-1]) in trial.mentions
    ]:
        path = steps[0]
    said = {(role, name) for role, name, _ in trial.mentions}
    pattern = tuple(
        tuple(name for name in dict(domain.properties_of(thing)) if (role, name) in said)
        for role, thing in enumerate(path.objects)
    )
    return path, pattern
