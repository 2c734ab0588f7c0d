"""The syntax tree of logics/genx.logic, which a test holds equal to the file.

Building a parser for logic files would add a tenth of a second to every command.
"""

from typing import Literal

from refasp.core.logic.syntax import (
    Argument,
    Comparison,
    Comprehension,
    Connective,
    Count,
    Formula,
    Logic,
    Mark,
    Member,
    Not,
    Numeral,
    Operator,
    Parameter,
    Quantified,
    Reference,
    Related,
    Templates,
    Truth,
    Variadic,
)

_TRUE = Truth(True)
_IN_A = Member("A", "x")
_COUNT = Count(Comprehension("x", _IN_A))
_SOME = Comparison(">", _COUNT, Numeral("0"))
_ONE = Comparison("=", _COUNT, Numeral("1"))
_RELATED = Quantified(
    "exists", "y", Connective("&", Related(Reference("R"), "x", "y"), Member("A", "y"))
)


def _op(
    name: str,
    parameters: list[Parameter],
    children: list[str],
    sorts: list[str],
    body: Formula,
    condition: Formula = _TRUE,
) -> Operator:
    arguments, value = tuple(map(Argument, "AB", children)), Comprehension("x", body)
    return Operator(
        name, tuple(sorts), tuple(parameters), arguments, value, condition, 1, False, Templates()
    )


def _variadic(name: str, sort: str, operation: Literal["intersection", "union"]) -> Variadic:
    return Variadic(name, (sort,), sort, operation, 1, False, Templates())


_COUNTS = Comparison("=", _COUNT, Reference("N"))

GENX = Logic(
    "genx",
    ("p", "e", "landmark"),
    "e",
    (
        _op("object", [], [], ["p"], _TRUE),
        _op("is", [Parameter("P", "property")], [], ["p"], Member("P", "x")),
        _op("not", [], ["p"], ["p"], Not(_IN_A)),
        _variadic("and", "p", "intersection"),
        _variadic("or", "p", "union"),
        _op("rel", [Parameter("R", "relation", with_equal=True)], ["landmark"], ["p"], _RELATED),
        Mark("card", "and", (Parameter("N", "integer", low=1),), "A", _COUNTS, 1, Templates()),
        _op("the", [], ["p"], ["e", "landmark"], _IN_A, _SOME),
        _op("every", [], ["p"], ["e", "landmark"], _IN_A, _SOME),
        _op("a", [], ["p"], ["e"], _IN_A, _ONE),
        _op("a", [], ["p"], ["landmark"], _IN_A, _SOME),
        _variadic("union", "e", "union"),
        _variadic("union", "landmark", "union"),
        _op(
            "minus",
            [],
            ["e", "e"],
            ["e", "landmark"],
            Connective("&", _IN_A, Not(Member("B", "x"))),
        ),
    ),
    has_genx_notation=True,
)
