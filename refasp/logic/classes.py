"""The classes of objects that no form tells apart (forward bisimulation)."""

from collections.abc import Callable, Hashable

from refasp.domain.scene import Domain


def classes(domain: Domain, without: frozenset[str] = frozenset()) -> list[frozenset[str]]:
    """The classes, in the order of their first objects. Without `rel`, only properties count."""
    blocks = _grouped(domain, lambda name: tuple(domain.properties_of(name)))
    while "rel" not in without:
        refined = _refined(domain, blocks)
        if len(refined) == len(blocks):
            break
        blocks = refined
    return blocks


def splits_a_class(target: frozenset[str], blocks: list[frozenset[str]]) -> bool:
    """If so, no form of any complexity denotes the target."""
    return any(block & target and not block <= target for block in blocks)


def _refined(domain: Domain, blocks: list[frozenset[str]]) -> list[frozenset[str]]:
    block_of = {name: index for index, block in enumerate(blocks) for name in block}

    def outlook(name: str) -> Hashable:
        edges = domain.edges_from(name)
        return block_of[name], frozenset((relation, block_of[end]) for relation, end in edges)

    return _grouped(domain, outlook)


def _grouped(domain: Domain, key: Callable[[str], Hashable]) -> list[frozenset[str]]:
    groups: dict[Hashable, list[str]] = {}
    for name in domain.objects:
        groups.setdefault(key(name), []).append(name)
    return list(map(frozenset, groups.values()))
