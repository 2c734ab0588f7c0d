"""Why a target cannot be named, in plain words."""

from collections.abc import Callable

from refasp.core.domain.scene import Domain
from refasp.core.logic.syntax import Logic
from refasp.core.notation.words import Words
from refasp.core.problem import Problem
from refasp.questions.classes.partition import classes
from refasp.questions.shortest.naming import Obstacle
from refasp.support.names import shown
from refasp.support.quantities import plural

# Shipped logics that see ever more. The first to part two objects shows how they differ.
_DIFFERENCES = {
    "boolean": "They differ in a property, but this logic cannot say it.",
    "alc": "They differ in what they are related to, but this logic cannot follow that relation.",
    "alcq": (
        "They differ in how many objects of a kind a relation leads to, "
        "but this logic cannot count those."
    ),
    "alci": (
        "They differ in where a relation comes from, but this logic cannot follow it backwards."
    ),
    "natural": (
        "Telling them apart takes counting along a relation backwards, or seeing that an object "
        "is related to itself."
    ),
}
_NO_DIFFERENCE = "They have the same properties, and stand in the same relations to like objects."


def reason(domain: Domain, obstacle: Obstacle, shipped: Callable[[str], Logic]) -> str:
    """`shipped` loads a logic by its name."""
    inside, outside = obstacle.inside, obstacle.outside
    if inside is None or outside is None:
        return "Of all the sets that this logic's operators can build, none fits the target."
    member, distractor = shown(inside), shown(outside)
    if not obstacle.twins:
        claim = f"Every form that includes {member} includes {distractor}, which is a distractor."
        return claim + _lacking(domain, inside, outside)
    claim = f"No form tells {member}, which is in the target, from {distractor}, which is not."
    for name, difference in _DIFFERENCES.items():
        blocks = classes(Problem(domain, shipped(name)))
        if not any({inside, outside} <= block for block in blocks):
            example = _unequal_numbers(domain, inside, outside) if name == "alcq" else ""
            return f"{claim} {difference}{example}"
    return f"{claim} {_NO_DIFFERENCE}"


def _lacking(domain: Domain, inside: str, outside: str) -> str:
    for key in domain.properties_of(outside):
        if inside not in domain.properties[key]:
            word = Words(domain).spell(*key)
            return f" Of the two, only {shown(inside)} lacks {word}, but this logic cannot say so."
    return ""


def _unequal_numbers(domain: Domain, inside: str, outside: str) -> str:
    for relation, pairs in domain.relations.items():
        first, second = (sum(source == name for source, _ in pairs) for name in (inside, outside))
        if first != second:
            return (
                f" The relation {shown(relation)} leads from {shown(inside)} "
                f"to {plural(first, 'object')}, and from {shown(outside)} to {second:,}."
            )
    return ""
