"""A form as first-order sentences: each node's declaration, with its label and children put in."""

import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias, assert_never

from refasp.core.logic import syntax
from refasp.core.logic.forms import Form, Label
from refasp.core.logic.signature import children_with_sorts, signature_of, split_label
from refasp.core.logic.syntax import Logic, Mark, Operator, Parameter, Variadic
from refasp.questions.claims import sentences
from refasp.questions.claims.sentences import (
    FALSE,
    SIZE,
    TRUE,
    Atomic,
    LinearSum,
    SceneWord,
    Sentence,
    Term,
    abbreviated,
    abstracted,
    all_of,
    alone,
    any_of,
    identical,
    negated,
    not_negative,
)
from refasp.questions.claims.statements import AnyNumber, Side
from refasp.support.errors import LimitError

# The term that stands for each variable and `object` parameter of a declaration.
_Scope: TypeAlias = Mapping[str, Term]

_MOST_DIGITS = 200


class Expanded(NamedTuple):
    """`value` is true of the points in a form's value, whose objects are the variables 0 and 1.

    `felicity` is closed, and true just if the form is felicitous.
    """

    value: Sentence
    felicity: Sentence


def expanded(side: Side) -> Expanded:
    return _expander(side.logic).form(side.form, side.sort)


def closed_sentence(formula: syntax.Formula) -> Sentence:
    return _Instance((), (), {}).sentence(formula, {})


def node_value(
    declaration: Operator | Variadic, label: Label, arguments: Sequence[Sentence]
) -> Sentence:
    """The value of a node whose children, but for any mark, have these values."""
    if isinstance(declaration, Operator):
        return abbreviated(_instance(declaration, label, arguments).value(declaration.value))
    joined = all_of if declaration.operation == "intersection" else any_of
    return abbreviated(joined(*arguments))


def exact(numeral: str) -> Fraction:
    number = Decimal(numeral)
    if len(numeral) + abs(number.adjusted()) > _MOST_DIGITS:
        raise LimitError(f"a number in the claim has more than {_MOST_DIGITS} digits")
    return Fraction(number)


@lru_cache(16)
def _expander(logic: Logic) -> "_Expander":
    return _Expander(logic)


class _Expander:
    def __init__(self, logic: Logic) -> None:
        self._signature = signature_of(logic)
        self.form = lru_cache(2**16)(self._form)

    def _form(self, form: Form, sort: str) -> Expanded:
        declaration = self._signature.declaration(sort, form.op)
        assert declaration is not None
        if isinstance(declaration, Mark):  # it is away from its host, and adds nothing
            return Expanded(node_value(self._signature.hosts(declaration)[0], (), []), FALSE)
        marks, children = [], []
        for child, child_sort in children_with_sorts(form, declaration):
            below = self._signature.declaration(child_sort, child.op, declaration)
            if isinstance(below, Mark) and declaration in self._signature.hosts(below):
                marks.append((below, child.label))
            else:
                children.append(self.form(child, child_sort))
        values = [child.value for child in children]
        value = node_value(declaration, form.label, values)
        if isinstance(declaration, Variadic):
            condition = _marked(marks, value)
        else:
            condition = _instance(declaration, form.label, values).condition(declaration.condition)
        return Expanded(value, abbreviated(all_of(condition, *(x.felicity for x in children))))


def _marked(marks: Sequence[tuple[Mark, Label]], value: Sentence) -> Sentence:
    """A node may have one mark, whose condition is about the node's own value."""
    if len(marks) != 1:
        return FALSE if marks else TRUE
    ((mark, label),) = marks
    return _Instance(mark.parameters, label, {mark.argument: value}).condition(mark.condition)


def _instance(operator: Operator, label: Label, values: Sequence[Sentence]) -> "_Instance":
    names = (argument.name for argument in operator.arguments)
    return _Instance(operator.parameters, label, dict(zip(names, values, strict=True)))


class _Instance:
    """The formulas of a declaration, for one label and for arguments that are expanded already."""

    def __init__(
        self, parameters: Sequence[Parameter], label: Label, arguments: Mapping[str, Sentence]
    ) -> None:
        self._parameters = {each.name: each for each in parameters}
        self._labels = {each.name: part for each, part in split_label(parameters, label)}
        self._arguments = arguments
        self._objects = {x.name: self._labels[x.name][0] for x in parameters if x.kind == "object"}

    def value(self, comprehension: syntax.Comprehension) -> Sentence:
        _, scope = _binding(comprehension.variables, self._objects)
        return self.sentence(comprehension.body, scope)

    def condition(self, formula: syntax.Formula) -> Sentence:
        return self.sentence(formula, self._objects)

    def sentence(self, formula: syntax.Formula, scope: _Scope) -> Sentence:
        match formula:
            case syntax.Not(operand):
                return negated(self.sentence(operand, scope))
            case syntax.Connective(sign, left, right):
                return _CONNECTIVES[sign](self.sentence(left, scope), self.sentence(right, scope))
            case syntax.Quantified(quantifier, variable, body):
                bound, inner = _binding([variable], scope)
                return _QUANTIFIERS[quantifier](bound, self.sentence(body, inner))
            case syntax.Comparison(sign, left, right):
                return _compared(sign, self._sum(left, scope), self._sum(right, scope))
        return self._atom(formula, scope)

    def _atom(self, atom: syntax.Atom, scope: _Scope) -> Sentence:
        match atom:
            case syntax.Truth(truth):
                return TRUE if truth else FALSE
            case syntax.Member(name, terms):
                return self._member(name, [scope[term] for term in terms])
            case syntax.HasProperty(attribute, value, term):
                return has((value if attribute is None else attribute, value), scope[term])
            case syntax.Related(relation, source, end):
                return self._related(relation, scope[source], scope[end])
            case syntax.Ternary(relation, terms):
                word = SceneWord("relation", (self._name(relation),), 3)
                return Atomic(word, tuple(scope[term] for term in terms))
            case syntax.Closure():
                return self._closure(atom, scope)
            case syntax.Agreement(sign, attribute, left, right):
                return _agreement(sign, self._name(attribute), scope[left], scope[right])
            case syntax.Same(left, right):
                return identical(scope[left], scope[right])
        assert_never(atom)

    def _member(self, name: str, terms: Sequence[Term]) -> Sentence:
        if name in self._arguments:
            return sentences.substituted(self._arguments[name], dict(enumerate(terms)))
        return has(self._labels[name], *terms)

    def _related(self, relation: syntax.Word | syntax.Reference, x: Term, y: Term) -> Sentence:
        name = self._name(relation)
        is_parameter = isinstance(relation, syntax.Reference)
        may_be_converse = is_parameter and self._parameters[relation.name].with_converse
        if may_be_converse and name.startswith(syntax.CONVERSE):
            name, x, y = name.removeprefix(syntax.CONVERSE), y, x
        if name == syntax.EQUAL:
            return identical(x, y)
        return Atomic(SceneWord("relation", (name,), 2), (x, y))

    def _closure(self, closure: syntax.Closure, scope: _Scope) -> Sentence:
        step = closure.step
        if isinstance(step, syntax.Related):
            ends, body = (step.source, step.end), self._related(step.relation, 0, 1)
        else:
            ends, body = (step.terms[0], step.terms[1]), self._member(step.name, (0, 1))
        x, y = (scope[term] for term in ends)
        reached = Atomic(sentences.Reachable(abstracted((0, 1), body)[0]), (x, y))
        return any_of(identical(x, y), reached) if closure.is_reflexive else reached

    def _name(self, word: syntax.Word | syntax.Reference) -> str:
        return word.name if isinstance(word, syntax.Word) else str(self._labels[word.name][0])

    def _sum(self, number: syntax.Number, scope: _Scope) -> "_Partial":
        match number:
            case syntax.Numeral(text):
                return _Partial(LinearSum((), exact(text)))
            case syntax.Reference(name):
                return _label_as_number(self._labels[name][0])
            case syntax.Size():
                return _Partial(alone(SIZE))
            case syntax.Count(counted):
                bound, inner = _binding(counted.variables, scope)
                predicate, terms = abstracted(bound, self.sentence(counted.body, inner))
                return _Partial(alone(sentences.Cardinality(predicate, terms)))
            case syntax.Measure(attribute, term):
                name, x = self._name(attribute), scope[term]
                return _Partial(alone(sentences.Amount(name, (x,))), measured(name, x))
            case syntax.Arithmetic(sign, left, right):
                return _calculated(sign, self._sum(left, scope), self._sum(right, scope))
            case syntax.Remainder(dividend, modulus):
                total, is_defined = self._sum(dividend, scope)
                is_numeral = isinstance(modulus, syntax.Numeral)
                divisor = int(exact(modulus.text)) if is_numeral else self._labels[modulus.name][0]  # type: ignore[union-attr]
                if divisor == 0:
                    raise LimitError("a label of 0 stands where a modulus is needed")
                return _Partial(alone(sentences.Residue(total, divisor)), is_defined)
        assert_never(number)


_CONNECTIVES: dict[str, Callable[[Sentence, Sentence], Sentence]] = {
    "&": all_of,
    "|": any_of,
    "->": sentences.implies,
    "<->": sentences.iff,
}
_QUANTIFIERS = {"exists": sentences.exists, "forall": sentences.forall}


def has(property_: Label, term: Term) -> Sentence:
    return Atomic(SceneWord("property", property_, 1), (term,))


def measured(attribute: str, term: Term) -> Sentence:
    return Atomic(SceneWord("measured", (attribute,), 1), (term,))


def sharing(attribute: str, x: Term, y: Term) -> Sentence:
    return Atomic(SceneWord("sharing", (attribute,), 2), (x, y))


def is_zero(total: LinearSum) -> Sentence:
    return all_of(not_negative(total), not_negative(LinearSum().plus(total, -1)))


def _agreement(sign: str, attribute: str, x: Term, y: Term) -> Sentence:
    """An object has a value just if it shares one with itself."""
    shared = sharing(attribute, x, y)
    if sign == "=":
        return shared
    return all_of(sharing(attribute, x, x), sharing(attribute, y, y), negated(shared))


def _binding(names: Sequence[str], scope: _Scope) -> tuple[range, _Scope]:
    """New variables for the names, and the scope inside their binder."""
    variables = sentences.new_variables(len(names), scope.values())
    return variables, {**scope, **dict(zip(names, variables, strict=True))}


class _Partial(NamedTuple):
    """A number, which is defined only if the objects in it have their measures."""

    total: LinearSum
    is_defined: Sentence = TRUE


def _label_as_number(label: int | str | AnyNumber) -> _Partial:
    if isinstance(label, AnyNumber):
        return _Partial(alone(label))
    if re.fullmatch(syntax.NUMERAL, str(label)):
        return _Partial(LinearSum((), exact(str(label))))
    return _Partial(LinearSum(), FALSE)


def _calculated(sign: str, left: _Partial, right: _Partial) -> _Partial:
    if sign == "*":
        total = LinearSum().plus(right.total, left.total.constant)
    else:
        total = left.total.plus(right.total, 1 if sign == "+" else -1)
    return _Partial(total, all_of(left.is_defined, right.is_defined))


def _compared(sign: syntax.Relator, left: _Partial, right: _Partial) -> Sentence:
    is_at_least = not_negative(left.total.plus(right.total, -1))
    is_at_most = not_negative(right.total.plus(left.total, -1))
    is_equal = all_of(is_at_least, is_at_most)
    relations = {
        ">=": is_at_least, "<": negated(is_at_least),
        "<=": is_at_most, ">": negated(is_at_most),
        "=": is_equal, "!=": negated(is_equal),
    }  # fmt: skip
    return all_of(left.is_defined, right.is_defined, relations[sign])
