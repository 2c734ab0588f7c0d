"""Finding scenes that are copies of earlier ones, so that each is evaluated only once.

The objects of a scene are sorted by their own facts, and two scenes are copies if they have the
same facts under that order. So this may miss an isomorphism, but never sees one that is not there.
"""

from collections import defaultdict
from collections.abc import Hashable

from refasp.core.domain.scene import ONLY_SCENE, Domain

# The number of a word of the domain, and the objects that it is true of.
_Fact = tuple[int, tuple[str, ...]]


def distinct_scenes(domain: Domain, names_matter: bool) -> list[dict[str, list[str]]]:
    """For each kind of scene, its copies by name, with their objects in corresponding order."""
    if not domain.scenes:
        return [{ONLY_SCENE: list(domain.objects)}]
    facts, roles = defaultdict(list), defaultdict(list)
    for word, objects in _facts(domain):
        facts[objects[0]].append((word, objects))
        for place, name in enumerate(objects):
            roles[name].append((word, place))
    kinds: defaultdict[Hashable, dict[str, list[str]]] = defaultdict(dict)
    for scene, objects in domain.scenes.items():
        ordered = sorted(objects, key=None if names_matter else lambda x: sorted(roles[x]))
        position = {name: index for index, name in enumerate(ordered)}
        shape = frozenset(
            (word, *map(position.get, terms)) for name in objects for word, terms in facts[name]
        )
        names = [name[len(scene) :] if names_matter else "" for name in ordered]
        kinds[shape, tuple(names)][scene] = ordered
    return list(kinds.values())


def _facts(domain: Domain) -> list[_Fact]:
    unary = ([(name,) for name in holders] for holders in domain.properties.values())
    extensions = [*unary, *domain.relations.values(), *domain.ternaries.values()]
    return [(word, terms) for word, extension in enumerate(extensions) for terms in extension]
