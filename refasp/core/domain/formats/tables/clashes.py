"""Pointing out the rows of a table that no description can tell apart."""

from collections.abc import Mapping

from refasp.core.domain.points import point_text
from refasp.core.domain.scene import Domain
from refasp.support.progress import note

_MOST_CLASHES = 3


def report(domain: Domain, lines: Mapping[str, int], file: str) -> None:
    """Say which targets have just what a distractor has. A logic with names can still fit them."""

    def description(name: str) -> object:
        return domain.scene_of(name), *domain.properties_of(name), None, *domain.edges_from(name)

    # One that has a property to itself clashes with nothing, and in a table of measures all do.
    distinct = frozenset().union(*(held for held in domain.properties.values() if len(held) == 1))
    if domain.target_arity != 1 or domain.target <= distinct:
        return
    distractors: dict[object, str] = {}
    for name in lines:
        if name not in domain.target and name not in domain.unlabelled:
            distractors.setdefault(description(name), name)
    targets = (name for name in lines if name in domain.target)
    clashes = [(name, twin) for name in targets if (twin := distractors.get(description(name)))]
    for name, twin in clashes[:_MOST_CLASHES]:
        other = f"the distractor {point_text(twin)} on line {lines[twin]}"
        subject = f"{file}:{lines[name]}: the target {point_text(name)}"
        note(f"{subject} shares all its properties with {other}")
    if len(clashes) > _MOST_CLASHES:
        note(f"{file}: in all, {len(clashes):,} targets clash with a distractor")
