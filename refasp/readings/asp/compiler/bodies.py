"""The bodies of rules, in which every object is kept within one scene."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple, TypeAlias

# Each rule is about one scene, which this variable holds.
SCENE = "Scene"

# The variable of the rule that stands for each variable and `object` parameter in scope.
Scope: TypeAlias = Mapping[str, str]


class BodyLiteral(NamedTuple):
    """If it is true, the variables that it `links` are objects of one and the same scene."""

    text: str
    links: tuple[str, ...] = ()


Body: TypeAlias = list[BodyLiteral]


def signed(atom: BodyLiteral, truth: bool) -> BodyLiteral:
    return atom if truth else BodyLiteral(f"not {atom.text}")


def placed(variables: Sequence[str], body: Body, known: Iterable[str] = ()) -> Body:
    """The body, with each variable made an object of the scene, as the `known` ones are.

    A variable that is linked to a known one needs nothing, and so is not tried on every object.
    """
    inside, places = set(known), []
    for variable in variables:
        inside = _with_linked(inside, body)
        if variable not in inside:
            places.append(BodyLiteral(f"within({variable},{SCENE})"))
            inside.add(variable)
    return [*places, *body]


def _with_linked(variables: set[str], body: Body) -> set[str]:
    linked = variables.union(*(x.links for x in body if not variables.isdisjoint(x.links)))
    return variables if linked == variables else _with_linked(linked, body)


def texts(body: Body) -> list[str]:
    return [literal.text for literal in body]


def point(variables: Sequence[str]) -> str:
    """The term for the scene, an object or a pair, by the number of variables."""
    if len(variables) == 2:
        return f"({','.join(variables)})"
    return variables[0] if variables else SCENE
