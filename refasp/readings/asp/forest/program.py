"""A logic as the facts and rules that encodings/forest.lp takes."""

from collections.abc import Iterable
from functools import reduce

from refasp.core.forest.kinds import Kind, Kinds, Role, subsets
from refasp.core.logic.shapes import is_pointwise
from refasp.core.logic.syntax import EQUAL, Mark, Operator, Truth, Variadic
from refasp.readings.asp.compiler.arithmetic import Calculator
from refasp.readings.asp.compiler.bodies import SCENE
from refasp.readings.asp.compiler.comparisons import Dialect
from refasp.readings.asp.compiler.formulas import Translator
from refasp.readings.asp.compiler.helpers import Subject
from refasp.readings.asp.compiler.names import identifiers, rule, tuple_term


class ForestProgram:
    """An operator's number is its place among the logic's declarations.

    `words` are the domain's words that formulas name outright.
    """

    def __init__(self, kinds: Kinds, without: frozenset[str], calculator: Calculator) -> None:
        self._kinds = kinds
        self._without = without
        self._dialect = Dialect(is_weighted=True, calculator=calculator)
        self._number = {each: number for number, each in enumerate(kinds.logic.declarations)}
        self._identifiers = identifiers(kinds.logic)
        self._base = ["without(equal)."] if EQUAL in without else []
        self._meaning: list[str] = []
        self.words: set[str] = set()
        self._add_kinds()
        for kind, operator in kinds.unordered.items():
            if operator.name not in without:
                self._add_unordered(kind, operator)
        for family in kinds.families:
            if family[0].name not in without:
                self._add_family(family)

    @property
    def text(self) -> str:
        return "\n".join([*self._base, "#program meaning(k).", *self._meaning])

    def _fact(self, predicate: str, *arguments: Kind | int | str) -> None:
        terms = (self._kinds.number[x] if isinstance(x, Kind) else x for x in arguments)
        self._base.append(f"{predicate}({','.join(map(str, terms))}).")

    def _add_kinds(self) -> None:
        logic = self._kinds.logic
        self._fact("root", _sort(logic.root))
        self._fact("root_arity", logic.arities[logic.root])
        for kind in self._kinds.listed:
            for included in self._kinds.included(kind):
                self._fact("includes", kind, included)

    def _add_unordered(self, kind: Kind, operator: Operator | Variadic) -> None:
        bag, item, items = (kind._replace(role=role) for role in (Role.BAG, Role.ITEM, Role.ITEMS))
        number = self._number[operator]
        each = self._kinds.cost_of_each(kind)
        self._fact("bag", bag, number, item, items, each)
        self._fact("gives", number, self._kinds.arity(kind))
        self._fact("wraps", kind, number, bag, operator.cost - each)
        if isinstance(operator, Operator):
            self._fact("pointwise", number, 2)
            self._add_formulas(operator, number)
            return
        self._fact("joins", number, operator.operation)
        self._fact("labels", number, "()")
        for mark in self._marks(operator):
            self._fact("mark", kind, self._number[mark], items, operator.cost + mark.cost)
            self._add_formulas(mark, self._number[mark])

    def _marks(self, host: Variadic) -> list[Mark]:
        marks = (each for each in self._kinds.logic.declarations if isinstance(each, Mark))
        hosted = (mark for mark in marks if (mark.host, mark.arity) == (host.name, host.arity))
        return [mark for mark in hosted if mark.name not in self._without]

    def _add_family(self, family: tuple[Operator, ...]) -> None:
        first = family[0]
        number, children = self._number[first], len(first.arguments)
        self._fact("operator", number, children, first.cost)
        self._fact("gives", number, len(first.value.variables))
        for index, argument in enumerate(first.arguments, 1):
            self._fact("argument", number, index, _sort(argument.sort))
        bits = {variant: 1 << index for index, variant in enumerate(family)}
        for variant, bit in bits.items():
            self._fact("variant", number, self._number[variant], bit)
            self._add_formulas(variant, number)
        for variants in subsets(family):
            self._fact(
                "makes", number, sum(map(bits.__getitem__, variants)), self._kinds.ordered(variants)
            )
        if _is_truth_function(first):
            self._fact("pointwise", number, children)
            if all(variant.condition == Truth(True) for variant in family):
                self._fact("plain", number)

    def _add_formulas(self, declaration: Operator | Mark, family: int) -> None:
        """`family` is the number under which its arguments are asked about."""
        number = self._number[declaration]
        translator = Translator(declaration, f"part_{self._identifiers[number]}", self._dialect)
        label, arguments = tuple_term(translator.parameters.label), _list(translator.arguments)

        def subject(request: str) -> Subject:
            guard = [f"{request}(k,{family},{arguments})", f"labels({family},{label})"]
            return Subject(guard, [label, arguments])

        body = translator.condition(declaration.condition, True, subject("asked"))
        self._meaning.append(rule(f"permits(k,{number},{label},{arguments},{SCENE})", body))
        if number == family:
            self._base.append(rule(f"labels({number},{label})", translator.parameters.ranges))
            self._fact("reads", number, _list(_argument_arities(declaration)))
        if number == family and isinstance(declaration, Operator):
            member, body = translator.membership(declaration.value, subject("probed"))
            self._meaning.append(rule(f"yields({number},{label},{arguments},{member})", body))
        self._base += translator.tables
        self._meaning += translator.helpers
        self.words |= translator.words


def _is_truth_function(operator: Operator) -> bool:
    """Whether it has one or two arguments, and can be worked out for all points at once."""
    arities = _argument_arities(operator)
    is_alike = set(arities) == {len(operator.value.variables)}
    return len(arities) <= 2 and is_alike and is_pointwise(operator.value)


def _argument_arities(declaration: Operator | Mark) -> list[int]:
    if isinstance(declaration, Mark):
        return [declaration.arity]
    return [argument.arity for argument in declaration.arguments]


def _list(terms: Iterable[object]) -> str:
    return reduce("({},{})".format, terms, "nil")


def _sort(name: str) -> Kind:
    return Kind(Role.SORT, (name,))
