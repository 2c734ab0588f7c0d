"""Reading the formula of a declaration as a meaning, if it has a shape that English can say."""

from collections.abc import Mapping
from typing import assert_never

from refasp.core.logic import syntax as s
from refasp.core.logic.forms import Form, Label
from refasp.core.logic.genx import OBJECT
from refasp.core.logic.shapes import conjuncts
from refasp.core.logic.signature import split_label
from refasp.language.semantics import meanings
from refasp.language.semantics.meanings import (
    Path,
    as_predicate,
    as_set,
    build,
    conjunction,
    negation,
)

_DETERMINERS = {"every": "every", "each": "every", "a": "a", "an": "a", "some": "a"}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}
# A count compared with n: the quantifier, and what to add to n.
_COUNTS = {
    "=": ("exactly", 0), ">=": ("atleast", 0), ">": ("atleast", 1),
    "<=": ("atmost", 0), "<": ("atmost", -1),
}  # fmt: skip


class _UnknownShapeError(Exception):
    pass


def shape_of(
    declaration: s.Operator | s.Mark,
    label: Label,
    set_sorts: frozenset[str],
    attributes: Mapping[str, str],
) -> Form | None:
    """The meaning of a declaration with this label, with a hole for each argument.

    `attributes` has the attribute of each value that the formula may name without one.
    """
    try:
        return _FormulaReader(declaration, label, set_sorts, attributes).shape()
    except _UnknownShapeError:
        return None


class _FormulaReader:
    """Reads the formula of one declaration, with its parameters fixed."""

    def __init__(
        self,
        declaration: s.Operator | s.Mark,
        label: Label,
        sets: frozenset[str],
        attributes: Mapping[str, str],
    ) -> None:
        self._attributes = attributes
        self._declaration = declaration
        self._is_set = isinstance(declaration, s.Operator) and declaration.sorts[0] in sets
        self._parameters = {
            p.name: (p, part) for p, part in split_label(declaration.parameters, label)
        }
        arguments = declaration.arguments if isinstance(declaration, s.Operator) else ()
        self._holes = {
            name: build(
                meanings.SET_HOLE if sort in sets else meanings.PREDICATE_HOLE, (), (index,)
            )
            for index, (name, sort, _) in enumerate(arguments)
        }

    def shape(self) -> Form:
        declaration = self._declaration
        if isinstance(declaration, s.Mark):
            return self._cardinality(declaration)
        if len(declaration.value.variables) != 1:
            raise _UnknownShapeError
        found = self._about(declaration.value.variables[0], declaration.value.body)
        if not self._is_set:
            return found
        match meanings.conjuncts(found):
            case [whole, Form(op="not", children=(part,))] if all(
                map(meanings.is_identity, (whole, part))
            ):
                return build("minus", [as_set(whole), as_set(part)])
        return as_set(found, _DETERMINERS.get(declaration.name, "the"))

    def _cardinality(self, mark: s.Mark) -> Form:
        match mark.condition:
            case s.Comparison("=", s.Count(s.Comprehension((x,), s.Member(name, (y,)))), number):
                if (name, x) == (mark.argument, y) and self._integer(number) > 0:
                    return build("card", (), (self._integer(number),))
        raise _UnknownShapeError

    def _about(self, x: str, formula: s.Formula) -> Form:
        """The predicate that a formula says of x, which must be its only free variable."""
        match formula:
            case s.Not(s.Quantified("exists", y, body)) if y != x:
                path, rest = self._step(x, y, body)
                return build("no", [rest], path.label)
            case s.Not(operand):
                return build("not", [self._about(x, operand)])
            case s.Connective():
                return self._superlative(x, formula) or self._connected(x, formula)
            case s.Quantified("exists", y, body) if y != x:
                path, rest = self._step(x, y, body)
                return build("rel", [as_set(rest, "a")], path.label)
            case s.Quantified("forall", y, s.Connective("->", premise, conclusion)) if y != x:
                return self._universal(x, y, premise, conclusion)
            case s.Comparison():
                return self._compared(x, formula)
        return self._atom(x, formula)

    def _atom(self, x: str, formula: s.Formula) -> Form:
        match formula:
            case s.Truth(holds):
                return OBJECT if holds else negation(OBJECT)
            case s.Member(name, (term,)) if term == x and name in self._holes:
                return as_predicate(self._holes[name])
            case s.Member(name, (term,)) if term == x:
                return build("is", (), self._parameters[name][1])
            case s.HasProperty(attribute, value, term) if term == x:
                return build("is", (), (attribute or self._attributes.get(value, value), value))
        path = self._path(x, x, formula)
        if path is None:
            raise _UnknownShapeError
        return OBJECT if path.relation == s.EQUAL else build("self", (), (path.relation,))

    def _connected(self, x: str, formula: s.Connective) -> Form:
        left, right = self._about(x, formula.left), self._about(x, formula.right)
        match formula.sign:
            case "&":
                return build("and", [left, right])
            case "|":
                return build("or", [left, right])
            case "->":
                return build("or", [negation(left), right])
            case "<->":
                neither = build("and", [negation(left), negation(right)])
                return build("or", [build("and", [left, right]), neither])
        assert_never(formula.sign)

    # Relations

    def _path(self, x: str, y: str, formula: s.Formula) -> Path | None:
        """The way from x to y, if that is all that the formula says."""
        if not isinstance(formula, s.Related) or {formula.source, formula.end} != {x, y}:
            return None
        path = Path(self._word(formula.relation))
        if isinstance(formula.relation, s.Reference):
            parameter, _ = self._parameters[formula.relation.name]
            if parameter.with_converse and path.relation.startswith(s.CONVERSE):
                path = Path(path.relation.removeprefix(s.CONVERSE)).reversed()
        return path if formula.source == x else path.reversed()

    def _step(self, x: str, y: str, body: s.Formula) -> tuple[Path, Form]:
        """The two halves of R(x,y) & A(y)."""
        parts = _conjuncts(body)
        for index, part in enumerate(parts):
            if path := self._path(x, y, part):
                rest = [self._about(y, each) for each in parts[:index] + parts[index + 1 :]]
                return path, conjunction(rest)
        raise _UnknownShapeError

    def _universal(self, x: str, y: str, premise: s.Formula, conclusion: s.Formula) -> Form:
        if path := self._path(x, y, premise):
            return build("only", [self._about(y, conclusion)], path.label)
        if path := self._path(x, y, conclusion):
            return build("all", [self._about(y, premise)], path.label)
        match self._degrees(x, y, conclusion):
            case (">" | "<") as sign, measure:
                rivals = as_set(self._about(y, premise))
                return build("greater" if sign == ">" else "less", [rivals], (measure,))
        raise _UnknownShapeError

    # Numbers

    def _compared(self, x: str, comparison: s.Comparison) -> Form:
        sign, left, right = comparison.sign, comparison.left, comparison.right
        if isinstance(left, s.Numeral | s.Reference):
            sign, left, right = _MIRRORED[sign], right, left  # type: ignore[assignment]
        match left:
            case s.Count(s.Comprehension((y,), body)) if y != x and sign in _COUNTS:
                (path, rest), (op, offset) = self._step(x, y, body), _COUNTS[sign]
                if (number := self._integer(right) + offset) >= 0:
                    return build(op, [rest], (number, *path.label))
            case s.Measure(name, term) if term == x and sign not in ("=", "!="):
                return build("level", (), (self._word(name), sign, self._numeral(right)))
        raise _UnknownShapeError

    def _degrees(self, x: str, y: str, formula: s.Formula) -> tuple[str, str] | None:
        """The sign and the measure of D(x) > D(y), whichever way round it is written."""
        match formula:
            case s.Comparison(sign, s.Measure(name, left), s.Measure(other, right)) if (
                name == other
            ):
                if (left, right) == (x, y):
                    return sign, self._word(name)
                if (left, right) == (y, x):
                    return _MIRRORED[sign], self._word(name)
        return None

    def _superlative(self, x: str, formula: s.Connective) -> Form | None:
        match _conjuncts(formula):
            case [
                s.Member(name, (term,)) as member,
                s.Quantified("forall", y, s.Connective("->", rival, order)),
            ] if term == x != y and rival == s.Member(name, (y,)):
                sign, measure = self._degrees(x, y, order) or ("", "")
                if op := {">=": "greatest", "<=": "least"}.get(sign):
                    return build(op, [self._about(x, member)], (measure,))
            case [
                s.Member(name, (term,)) as member,
                has_measure,
                s.Comparison(
                    "<=", s.Count(s.Comprehension((y,), s.Connective("&", rival, order))), n
                ),
            ] if term == x != y and rival == s.Member(name, (y,)):
                sign, measure = self._degrees(x, y, order) or ("", "")
                op = {"<=": "top", ">=": "bottom"}.get(sign)
                if (
                    op
                    and self._degrees(x, x, has_measure) == ("=", measure)
                    and self._integer(n) > 0
                ):
                    return build(op, [self._about(x, member)], (self._integer(n), measure))
        return None

    def _word(self, name: s.Word | s.Reference) -> str:
        return name.name if isinstance(name, s.Word) else str(self._parameters[name.name][1][0])

    def _numeral(self, number: s.Number) -> str:
        if isinstance(number, s.Numeral):
            return number.text
        if isinstance(number, s.Reference):
            return self._word(number)
        raise _UnknownShapeError

    def _integer(self, number: s.Number) -> int:
        text = self._numeral(number)
        if not text.isdecimal():
            raise _UnknownShapeError
        return int(text)


def _conjuncts(formula: s.Formula) -> list[s.Formula]:
    return [part if holds else s.Not(part) for part, holds in conjuncts(formula, True)]
