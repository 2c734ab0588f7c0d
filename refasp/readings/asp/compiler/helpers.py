"""Predicates for the subformulas that do not fit in the body of a rule."""

from collections.abc import Sequence
from typing import NamedTuple

from refasp.readings.asp.compiler.bodies import SCENE, Body, BodyLiteral, placed, texts
from refasp.readings.asp.compiler.names import rule, term


class Subject(NamedTuple):
    """The node that some rules are about. `guard` binds its label, its arguments and `key`."""

    guard: Sequence[str]
    key: Sequence[str]

    def body(self, variables: Sequence[str], literals: Body) -> list[str]:
        """A whole body, in which the variables are objects of one scene."""
        scene = [] if variables else [f"scene({SCENE})"]
        return [*self.guard, *scene, *texts(placed(variables, literals))]


class Helper(NamedTuple):
    """A new predicate about a subject. Its rules are added to `rules`."""

    name: str
    subject: Subject
    rules: list[str]

    def atom(self, *variables: str) -> BodyLiteral:
        """It is said of some objects, or if there are none of the scene."""
        return BodyLiteral(term(self.name, [*self.subject.key, *(variables or [SCENE])]), variables)

    def derive(self, variables: Sequence[str], literals: Body) -> None:
        head = self.atom(*variables).text
        self.rules.append(rule(head, self.subject.body(variables, literals)))
