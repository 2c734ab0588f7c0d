"""A description with the fewest literals (Gardent 2002), by minimal.lp."""

from collections.abc import Iterator, Sequence

from refasp.core.domain.scene import Domain, Property, sorted_names
from refasp.readings.asp.solver import answers, grounded

# A property, and whether it is asserted or denied.
Literal = tuple[Property, bool]


def descriptions(domain: Domain, distractors: Sequence[str]) -> Iterator[list[list[Literal]]]:
    """Disjunctions of conjunctions that hold of the target and of none of the distractors.

    Each is better than the one before, and the last is minimal.
    Each distractor must differ from each member of the target in some property.
    """
    members = {tuple(domain.properties_of(name)): name for name in sorted_names(domain.target)}
    properties = list(domain.properties)
    number = {key: index for index, key in enumerate(properties)}
    facts = [f"target({index})." for index in range(len(members))]
    for index, name in enumerate([*members.values(), *distractors]):
        facts.append(f"object({index}).")
        facts += [f"attr({index},{number[key]},yes)." for key in domain.properties_of(name)]
    control = grounded("minimal.lp", "\n".join(facts), 0, ["0", "--opt-strategy=bb,hier"])
    for symbols in answers(control):
        disjuncts: dict[int, list[Literal]] = {}
        for leader, literal in sorted(symbol.arguments for symbol in symbols):
            key = properties[literal.arguments[0].number]
            disjuncts.setdefault(leader.number, []).append((key, literal.name == "has"))
        yield list(disjuncts.values())
