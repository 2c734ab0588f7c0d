"""Chains of `&`, `|` or `+`, which may be of any length, as trees that stay shallow.

A chain has one tree however it was bracketed, so a printed formula reads back as itself.
"""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, TypeAlias

from refasp.core.logic.syntax import Arithmetic, Connective, Formula, Number

# A term of a sum, and whether it is subtracted.
Summand: TypeAlias = tuple[Number, bool]

# A chain up to this length leans to the left, and a longer one is halved.
_SHORT = 8


def joined(sign: Any, operands: Sequence[Formula]) -> Formula:
    if len(operands) == 1:
        return operands[0]
    cut = _cut(len(operands))
    return Connective(sign, joined(sign, operands[:cut]), joined(sign, operands[cut:]))


def operands_of(sign: str, formula: Formula) -> Iterator[Formula]:
    if isinstance(formula, Connective) and formula.sign == sign:
        yield from operands_of(sign, formula.left)
        yield from operands_of(sign, formula.right)
    else:
        yield formula


def summed(summands: Sequence[Summand]) -> Number:
    """The signs are taken relative to the first."""
    if len(summands) == 1:
        return summands[0][0]
    cut = _cut(len(summands))
    sign: Literal["+", "-"] = "+" if summands[cut][1] == summands[0][1] else "-"
    return Arithmetic(sign, summed(summands[:cut]), summed(summands[cut:]))


def summands_of(number: Number, is_subtracted: bool = False) -> Iterator[Summand]:
    if isinstance(number, Arithmetic) and number.sign != "*":
        yield from summands_of(number.left, is_subtracted)
        yield from summands_of(number.right, is_subtracted != (number.sign == "-"))
    else:
        yield number, is_subtracted


def _cut(length: int) -> int:
    return length - 1 if length <= _SHORT else length // 2
