"""A declaration's formulas as the bodies of rules.

A conjunction, an existential and a literal fit in one body. Any other subformula gets a helper
predicate with rules of its own. The bodies read the predicates of encodings/vocabulary.lp, and
holds(Argument,X), which says that X is in the value of an argument.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias, assert_never

from refasp.core.logic import syntax
from refasp.core.logic.shapes import DECIDING, free_terms
from refasp.core.logic.syntax import Comprehension, Formula, Mark, Operator
from refasp.readings.asp.compiler import arithmetic
from refasp.readings.asp.compiler.arithmetic import Calculator, Linear, Unknown
from refasp.readings.asp.compiler.names import Unique, rule, term
from refasp.readings.asp.compiler.parameters import Parameters
from refasp.support.errors import LimitError
from refasp.support.names import asp_name

# The variable of the rule that stands for each variable and `object` parameter in scope.
_Scope: TypeAlias = Mapping[str, str]

_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
_MIRRORS = {"=": "=", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
# The encodings' own variables, in the guards that they give.
_RESERVED = ("Slot", "k")


class Dialect(NamedTuple):
    """With `is_weighted`, an object stands for its copies, and members/2 counts an argument.

    With a `calculator`, names are numbered and arithmetic is exact. Without one, the values of
    measures are clingo's own integers.
    """

    is_weighted: bool
    calculator: Calculator | None


class Subject(NamedTuple):
    """The node that some rules are about. `guard` binds its label, its arguments and `key`."""

    guard: Sequence[str]
    key: Sequence[str]


class _Literal(NamedTuple):
    text: str
    binds: tuple[str, ...] = ()
    is_aggregate: bool = False


class Translator:
    """Collects in `helpers` the rules that bodies need, and in `tables` those that no node's
    arguments bear on. The label's own variables are bound, for a table, by `parameters.ranges`.
    """

    def __init__(self, declaration: Operator | Mark, name: str, dialect: Dialect) -> None:
        self._name = name
        self._dialect = dialect
        self._names = Unique(_RESERVED)
        self.parameters = Parameters(declaration.parameters, self._names)
        is_mark = isinstance(declaration, Mark)
        names = [declaration.argument] if is_mark else [x.name for x in declaration.arguments]  # type: ignore[union-attr]
        self._arguments = {each: self._names.variable(each) for each in names}
        self.arguments = list(self._arguments.values())
        self.helpers: list[str] = []
        self.tables: list[str] = []
        self.words: set[str] = set()
        self._subject = Subject((), ())
        self.predicates: set[str] = set()
        self._objects = {
            key: self.parameters.variables[key][0]
            for key, kind in self.parameters.kinds.items()
            if kind == "object"
        }

    def membership(self, value: Comprehension, subject: Subject) -> tuple[str, list[str]]:
        """A variable, and a body that holds of just those objects that are in the set."""
        self._subject = subject
        variable, literals = self._ranging(value.variable, value.body, True, self._objects)
        return variable, [*subject.guard, *_texts(literals)]

    def condition(self, formula: Formula, truth: bool, subject: Subject) -> list[str]:
        """A body that holds just when the closed formula has this truth value."""
        self._subject = subject
        return [*subject.guard, *_texts(self._literals(formula, truth, self._objects))]

    def _literals(self, formula: Formula, truth: bool, scope: _Scope) -> list[_Literal]:
        match formula:
            case syntax.Truth(value):
                return [] if value == truth else [_Literal("#false")]
            case syntax.Not(operand):
                return self._literals(operand, not truth, scope)
            case syntax.Connective():
                cases = [self._sides(formula, each, scope) for each in _cases(formula.sign, truth)]
                return cases[0] if len(cases) == 1 else [self._helper(formula, cases, scope)]
            case syntax.Quantified(quantifier, variable, body):
                # It is settled by an example, or for `forall` by a counterexample.
                sought = quantifier == "exists"
                _, witness = self._ranging(variable, body, sought, scope)
                return (
                    witness if truth == sought else [_not(self._helper(formula, [witness], scope))]
                )
            case syntax.Comparison():
                return self._comparison(formula, truth, scope)
            case syntax.Same(left, right):
                return [_Literal(f"{scope[left]} {'=' if truth else '!='} {scope[right]}")]
        atom = self._atom(formula, scope)
        return [atom if truth else _not(atom)]

    def _sides(
        self, formula: syntax.Connective, truths: tuple[bool | None, ...], scope: _Scope
    ) -> list[_Literal]:
        sides = zip((formula.left, formula.right), truths, strict=True)
        asked = ((side, truth) for side, truth in sides if truth is not None)
        return [literal for side, truth in asked for literal in self._literals(side, truth, scope)]

    def _ranging(
        self, name: str, body: Formula, truth: bool, scope: _Scope
    ) -> tuple[str, list[_Literal]]:
        """A new variable, and literals that make it an object that gives the body this truth."""
        variable = self._names.variable(name)
        return variable, _bound([variable], self._literals(body, truth, {**scope, name: variable}))

    def _atom(
        self, atom: syntax.Member | syntax.HasProperty | syntax.Related, scope: _Scope
    ) -> _Literal:
        match atom:
            case syntax.Member(name, (subject,)):
                x = scope[subject]
                if name in self._arguments:
                    return _Literal(f"holds({self._arguments[name]},{x})", (x,))
                return _Literal(term("attr", [x, *self.parameters.variables[name]]), (x,))
            case syntax.HasProperty(attribute, value, subject):
                words = [self._word(attribute), self._word(value)]
                return _Literal(term("has", [scope[subject], *words]), (scope[subject],))
            case syntax.Related(relation, source, end):
                ends = (scope[source], scope[end])
                return _Literal(self._about(relation, "related", "linked", ends), ends)
        assert_never(atom)

    def _about(
        self, word: syntax.Word | syntax.Reference, by_label: str, by_word: str, rest: Sequence[str]
    ) -> str:
        if isinstance(word, syntax.Reference):
            return term(by_label, [*self.parameters.variables[word.name], *rest])
        return term(by_word, [self._word(word.name), *rest])

    def _word(self, name: str) -> str:
        self.words.add(name)
        return asp_name(name)

    # ---- Helper predicates ----

    def _helper(
        self, part: Formula | Comprehension, bodies: Sequence[list[_Literal]], scope: _Scope
    ) -> _Literal:
        """An atom that is true when one of the bodies is."""
        free = [scope[name] for name in sorted(free_terms(part))]
        head = self._head([*self._subject.key, *free])
        for body in bodies:
            self.helpers.append(rule(head, [*self._subject.guard, *_texts(_bound(free, body))]))
        return _Literal(head, tuple(free))

    def _table(self, part: Formula, body: list[_Literal], scope: _Scope) -> _Literal:
        """As `_helper`, for a body that mentions no argument. It is grounded only once."""
        free = [scope[name] for name in sorted(free_terms(part))]
        head = self._head([*self.parameters.label, *free])
        self.tables.append(rule(head, [*self.parameters.ranges, *_texts(body)]))
        return _Literal(head, tuple(free))

    def _head(self, variables: Sequence[str]) -> str:
        predicate = f"{self._name}_{len(self.predicates) + 1}"
        self.predicates.add(predicate)
        return term(predicate, variables)

    # ---- Numbers ----

    def _comparison(self, formula: syntax.Comparison, truth: bool, scope: _Scope) -> list[_Literal]:
        form, calculator = arithmetic.linear(formula), self._dialect.calculator
        is_large = arithmetic.reach(form) > arithmetic.LARGEST_INTEGER
        if is_large and not calculator:
            cause = f"the arithmetic of {self._name} could pass clingo's 32 bits"
            raise LimitError(cause, "use smaller numerals, or fewer decimal places")
        is_partial = any(isinstance(unknown, syntax.Measure) for unknown in form)
        # A comparison with a missing measure is false, and so is its opposite.
        sign = formula.sign if truth or is_partial else _OPPOSITES[formula.sign]
        is_tabled = False
        if calculator and (is_large or any(map(self._is_amount, form))):
            literals = self._calculated(form, sign, calculator, scope)
            is_tabled = not any(isinstance(unknown, syntax.Count) for unknown in form)
        else:
            literals = self._in_integers(form, sign, scope)
        if is_tabled:
            literals = [self._table(formula, literals, scope)]
        if truth or not is_partial:
            return literals
        return [_not(literals[0] if is_tabled else self._helper(formula, [literals], scope))]

    def _calculated(
        self, form: Linear, sign: str, calculator: Calculator, scope: _Scope
    ) -> list[_Literal]:
        literals, terms = [], []
        for unknown, factor in form.items():
            if unknown:
                variable, binding = self._valued(unknown, scope)
                literals += binding
                terms.append((factor, variable, self._is_amount(unknown)))
        return [*literals, _Literal(f"{calculator.call(form.get(None, 0), terms)} {sign} 0")]

    def _in_integers(self, form: Linear, sign: str, scope: _Scope) -> list[_Literal]:
        """The first unknown stands alone on the left. If it is a count, it needs no variable."""
        first = next(filter(None, form), None)
        if form[first] < 0:
            form, sign = {key: -factor for key, factor in form.items()}, _MIRRORS[sign]
        literals, terms = [], []
        for unknown, factor in form.items():
            if unknown != first:
                variable, binding = self._valued(unknown, scope) if unknown else ("", [])
                literals += binding
                terms.append((-factor, variable))
        right = arithmetic.side(terms)
        if isinstance(first, syntax.Count) and form[first] == 1 and not self._is_known(first):
            aggregate = self._aggregate(first.counted, scope)
            return [*literals, _Literal(f"{aggregate} {sign} {right}", is_aggregate=True)]
        variable, binding = self._valued(first, scope) if first else ("", [])
        left = arithmetic.side([(form[first], variable)])
        return [*binding, *literals, _Literal(f"{left} {sign} {right}")]

    def _valued(self, unknown: Unknown, scope: _Scope) -> tuple[str, list[_Literal]]:
        """A variable, and the literals that give it the unknown's value."""
        match unknown:
            case syntax.Reference(name):
                return self.parameters.variables[name][0], []
            case syntax.Size():
                size = self._names.variable("Size")
                return size, [_Literal(f"domain_size({size})")]
            case syntax.Measure(attribute, subject):
                amount, x = self._names.variable("Amount"), scope[subject]
                text = self._about(attribute, "amount", "measured", [x, amount])
                return amount, [_Literal(text, (x,))]
            case syntax.Count(counted):
                count = self._names.variable("Count")
                if argument := self._is_known(unknown):
                    return count, [_Literal(f"members({argument},{count})")]
                aggregate = self._aggregate(counted, scope)
                return count, [_Literal(f"{count} = {aggregate}", is_aggregate=True)]
        assert_never(unknown)

    def _is_amount(self, unknown: Unknown | None) -> bool:
        if isinstance(unknown, syntax.Reference):
            return self.parameters.kinds[unknown.name] == "level"
        return isinstance(unknown, syntax.Measure)

    def _is_known(self, count: syntax.Count) -> str | None:
        """The argument that this counts, if members/2 has its number."""
        variable, body = count.counted.variable, count.counted.body
        is_plain = isinstance(body, syntax.Member) and body.term == variable
        return self._arguments.get(body.name) if is_plain and self._dialect.is_weighted else None  # type: ignore[union-attr]

    def _aggregate(self, counted: Comprehension, scope: _Scope) -> str:
        variable, literals = self._ranging(counted.variable, counted.body, True, scope)
        if any(literal.is_aggregate for literal in literals):  # aggregates do not nest
            inner = {**scope, counted.variable: variable}
            literals = _bound([variable], [self._helper(counted.body, [literals], inner)])
        if not self._dialect.is_weighted:
            return f"#count {{ {variable} : {', '.join(_texts(literals))} }}"
        weight = self._names.variable("Weight")
        elements = ", ".join([*_texts(literals), f"copies({variable},{weight})"])
        return f"#sum {{ {weight},{variable} : {elements} }}"


def _cases(sign: str, truth: bool) -> list[tuple[bool | None, bool | None]]:
    """The ways for a connective to have a truth value, by those of its sides. None is either."""
    if sign == "<->":
        return [(True, truth), (False, not truth)]
    if (sign, truth) in DECIDING:
        return [DECIDING[sign, truth]]
    left, right = DECIDING[sign, not truth]
    return [(not left, None), (None, not right)]


def _bound(variables: Sequence[str], literals: list[_Literal]) -> list[_Literal]:
    """The literals, and object/1 for each variable that they would leave unsafe."""
    safe = {variable for literal in literals for variable in literal.binds}
    return [*(_Literal(f"object({x})", (x,)) for x in variables if x not in safe), *literals]


def _not(atom: _Literal) -> _Literal:
    return _Literal(f"not {atom.text}")


def _texts(literals: Sequence[_Literal]) -> list[str]:
    return [literal.text for literal in literals]
