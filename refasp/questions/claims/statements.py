"""What can be claimed of a scene, or assumed of it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from refasp.core.logic import syntax
from refasp.core.logic.forms import Form
from refasp.core.logic.signature import signature_of
from refasp.core.logic.syntax import Logic

Mode: TypeAlias = Literal["values", "strawson", "strict"]

MODES: tuple[Mode, ...] = ("values", "strawson", "strict")


@dataclass(frozen=True)
class Side:
    """A form, with the logic and the sort in which it is read."""

    form: Form
    logic: Logic
    sort: str

    @classmethod
    def of(cls, form: Form, logic: Logic) -> "Side":
        """The form as it is read when it stands alone."""
        return cls(form, logic, signature_of(logic).sort_of(form))

    @property
    def arity(self) -> int:
        return self.logic.arities[self.sort]


@dataclass(frozen=True)
class Inclusion:
    """The value of `left` lies within that of `right`, and in an equation the reverse too.

    The `mode` says what felicity has to do with it. Under "values" it has no part. Under
    "strawson" only the scenes count where both forms are felicitous. Under "strict" those count
    where the included form is felicitous, and the other must then be felicitous too.
    """

    left: Side
    right: Side
    is_equation: bool = False
    mode: Mode = "values"

    @property
    def directions(self) -> list[tuple[Side, Side]]:
        """Each form that is to be included, with the form that is to include it."""
        forward = [(self.left, self.right)]
        return [*forward, (self.right, self.left)] if self.is_equation else forward


@dataclass(frozen=True)
class Judgement:
    """The form is felicitous, or is not. With a `value`, it is true of all points or of none."""

    side: Side
    is_felicitous: bool
    value: bool | None = None


# A formula here is closed, and has no parameter or argument.
Statement: TypeAlias = Inclusion | Judgement | syntax.Formula


def sides_of(statement: Statement) -> tuple[Side, ...]:
    if isinstance(statement, Inclusion):
        return statement.left, statement.right
    return (statement.side,) if isinstance(statement, Judgement) else ()


@dataclass(frozen=True)
class Conjecture:
    """The claim is true in every scene where all that is `given` is true.

    With `most_objects`, only scenes up to that size count. With `single_valued`, only those count
    in which no object has two values of an attribute.
    """

    claim: Statement
    given: tuple[Statement, ...] = ()
    most_objects: int | None = None
    single_valued: bool = False


@dataclass(frozen=True)
class AnyNumber:
    """A label that stands for every integer from `low` to `high`, or with no `low` every level.

    A form with such a label can be the subject of a proof, but has no value in a scene.
    """

    name: str
    low: int | None = None
    high: int | None = None
