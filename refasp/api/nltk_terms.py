"""Forms as first-order formulas of nltk.sem, and scenes as its models.

A count that is compared with a fixed number is spelt out with so many distinct variables. What an
operator says of measures and attributes is one predicate, which the model works out from its scene.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import groupby
from typing import Any, TypeAlias

from nltk import sem
from nltk.sem import logic as terms

from refasp.api.nltk_numbers import NumericTest
from refasp.core.domain.scene import Domain
from refasp.core.logic import syntax
from refasp.core.logic.forms import Form, Label
from refasp.core.logic.shapes import own_terms
from refasp.core.logic.signature import children_with_sorts, signature_of, split_label
from refasp.core.logic.syntax import CONVERSE, EQUAL, Declaration, Logic, Mark, Operator, Variadic
from refasp.readings.evaluator.structure import Structure
from refasp.support.errors import InputError, LimitError
from refasp.support.names import quoted, shown

# nltk prints and evaluates by recursion, and each counted object takes a few levels of it.
MAX_SPELT_COUNT = 20

# A form's formula, given its point and the number of variables that are in use.
_Open: TypeAlias = Callable[[Sequence[Any], int], Any]

_CONNECTIVES = {
    "&": terms.AndExpression,
    "|": terms.OrExpression,
    "->": terms.ImpExpression,
    "<->": terms.IffExpression,
}
_QUANTIFIERS = {"exists": terms.ExistsExpression, "forall": terms.AllExpression}
_EVERYTHING = syntax.Comprehension(("x",), syntax.Truth(True))

# ---- Models ----


class _Derived(sem.Variable):  # type: ignore[misc]
    """A constant that is in no valuation. `meaning` gives its value in a scene of a domain."""

    def __init__(self, name: str, meaning: Callable[[Structure, str], Any]) -> None:
        super().__init__(name)
        self.meaning = meaning


@dataclass(frozen=True)
class _Extension:
    holds: Callable[..., bool]

    def __contains__(self, arguments: tuple[str, ...]) -> bool:
        return self.holds(*arguments)


class SceneModel(sem.Model):  # type: ignore[misc]
    """A model in which a word that the domain lacks holds of nothing."""

    def __init__(self, domain: Domain, scene: str) -> None:
        self._structure, self._scene = Structure(domain), scene
        objects = set(self._structure.scenes[scene])
        tuples: dict[str, Any] = {
            **{_property_name(*key): zip(held) for key, held in domain.properties.items()},
            **{_relation_name(key): pairs for key, pairs in domain.relations.items()},
            **{_relation_name(key): triples for key, triples in domain.ternaries.items()},
        }
        symbols = [(key, {x for x in held if x[0] in objects}) for key, held in tuples.items()]
        super().__init__(objects, sem.Valuation(symbols))

    def i(self, parsed: Any, g: Any, trace: bool = False) -> Any:
        if isinstance(parsed.variable, _Derived):
            return parsed.variable.meaning(self._structure, self._scene)
        is_constant = isinstance(parsed, terms.ConstantExpression)
        if is_constant and parsed.variable.name not in self.valuation:
            return set()
        return super().i(parsed, g, trace)


def _property_name(attribute: str, value: str) -> str:
    return f"{shown(attribute)}:{shown(value)}"


def _relation_name(relation: str) -> str:
    """Our variables are x, x1, x2 and so on, and nltk looks for a constant of the name first."""
    return quoted(relation) if relation.rstrip("0123456789") == "x" else shown(relation)


def _constant(name: str) -> Any:
    return terms.ConstantExpression(sem.Variable(name))


def _predicate(name: str, holds: Callable[..., bool]) -> Any:
    """`holds` takes the domain's structure, and then the predicate's arguments."""
    derived = _Derived(name, lambda structure, _: _Extension(partial(holds, structure)))
    return terms.ConstantExpression(derived)


def _object(name: str) -> Any:
    derived = _Derived(f"'{name}'", lambda structure, scene: structure.namesake(name, scene))
    return terms.ConstantExpression(derived)


# ---- Forms ----


def lambda_term(form: Form, logic: Logic) -> Any:
    """A closed formula, under a λ for each object that the form's sort is true of."""
    sort = signature_of(logic).sort_of(form)
    point = [_variable(index) for index in range(logic.arities[sort])]
    body = _formula(form, sort, None, logic, point, len(point))
    for each in point:
        # nltk looks for satisfiers only of a variable that occurs.
        if each.variable not in body.free():
            body &= terms.EqualityExpression(each, each)
    for each in reversed(point):
        body = terms.LambdaExpression(each.variable, body)
    return body


def _formula(
    form: Form, sort: str, parent: Declaration | None, logic: Logic, point: Sequence[Any], used: int
) -> Any:
    signature = signature_of(logic)
    declaration = signature.declaration(sort, form.op, parent)
    assert declaration is not None
    if isinstance(declaration, Mark):
        # It adds nothing to its host's value.
        host = parent if isinstance(parent, Variadic) else signature.hosts(declaration)[0]
        return _truth(host.operation == "intersection", used)
    children: list[_Open] = [
        partial(_formula, child, each, declaration, logic)
        for child, each in children_with_sorts(form, declaration)
    ]
    if isinstance(declaration, Variadic):
        join = _CONNECTIVES["&" if declaration.operation == "intersection" else "|"]
        return reduce(join, [child(point, used) for child in children])
    labels = {each.name: part for each, part in split_label(declaration.parameters, form.label)}
    arguments = dict(zip((each.name for each in declaration.arguments), children, strict=True))
    named = {x.name: _object(*labels[x.name]) for x in declaration.parameters if x.kind == "object"}
    named |= zip(declaration.value.variables, point, strict=True)
    return _Scope(declaration, labels, arguments, named, used).formula(declaration.value.body)


def _variable(index: int) -> Any:
    return terms.VariableExpression(sem.Variable(f"x{index or ''}"))


def _truth(value: bool, used: int) -> Any:
    """nltk has no constant for it."""
    x = _variable(0)
    same = terms.EqualityExpression(x, x)
    true = same if used else terms.AllExpression(x.variable, same)
    return true if value else -true


@dataclass(frozen=True)
class _Scope:
    """A place in one node's formula. `named` has nltk's term for each of the operator's."""

    operator: Operator
    labels: Mapping[str, Label]
    arguments: Mapping[str, _Open]
    named: Mapping[str, Any]
    used: int

    def formula(self, formula: syntax.Formula) -> Any:
        match formula:
            case syntax.Not(operand):
                return -self.formula(operand)
            case syntax.Connective(sign, left, right):
                return _CONNECTIVES[sign](self.formula(left), self.formula(right))
            case syntax.Quantified(quantifier, variable, body):
                inner = self._binding([variable])
                return _QUANTIFIERS[quantifier](inner.named[variable].variable, inner.formula(body))
            case syntax.Comparison():
                return self._comparison(formula)
            case syntax.Closure():
                raise self._refusal("takes a closure")
        return self._atom(formula)

    def _atom(self, atom: syntax.Atom) -> Any:
        at = [self.named[each] for each in own_terms(atom)]
        match atom:
            case syntax.Truth(value):
                return _truth(value, self.used)
            case syntax.Member(name) if name in self.arguments:
                return self.arguments[name](at, self.used)
            case syntax.Member(name):
                return _constant(_property_name(*self.labels[name]))(*at)
            case syntax.HasProperty(None, value):
                return _predicate(shown(value), lambda s, x: x in s.holders(None, value))(*at)
            case syntax.HasProperty(str(attribute), value):
                return _constant(_property_name(attribute, value))(*at)
            case syntax.Related(relation) | syntax.Ternary(relation):
                return self._related(relation, at)
            case syntax.Agreement(sign, attribute):
                name = self._word(attribute)
                holds = partial(_agree, name, sign == "=")
                return _predicate(f"{shown(name)}{sign}{shown(name)}", holds)(*at)
        assert isinstance(atom, syntax.Same), atom
        return terms.EqualityExpression(*at)

    def _related(self, relation: syntax.Word | syntax.Reference, at: list[Any]) -> Any:
        name = self._word(relation)
        may_turn = [syntax.Reference(x.name) for x in self.operator.parameters if x.with_converse]
        if relation in may_turn and name.startswith(CONVERSE):
            name, at = name.removeprefix(CONVERSE), at[::-1]
        if name == EQUAL and len(at) == 2:
            return terms.EqualityExpression(*at)
        return _constant(_relation_name(name))(*at)

    def _word(self, word: syntax.Word | syntax.Reference) -> str:
        return word.name if isinstance(word, syntax.Word) else str(self.labels[word.name][0])

    def _binding(self, variables: Sequence[str]) -> "_Scope":
        fresh = {name: _variable(self.used + index) for index, name in enumerate(variables)}
        return replace(self, named={**self.named, **fresh}, used=self.used + len(variables))

    def _refusal(self, reason: str) -> InputError:
        cause = f"to_nltk takes first-order operators, and `{self.operator.name}` {reason}"
        return InputError(cause, "for the form's value in a domain, use evaluate_form")

    # ---- Numbers ----

    def _comparison(self, comparison: syntax.Comparison) -> Any:
        numbers = NumericTest(comparison, self.labels)
        measures = [each for each in numbers.unknowns if isinstance(each, syntax.Measure)]
        match numbers.unknowns:
            case _ if not numbers.is_defined:
                return _truth(False, self.used)
            case []:
                return _truth(numbers.holds([]), self.used)
            case unknowns if unknowns == measures:
                attributes = [self._word(each.attribute) for each in measures]
                holds = partial(_measures_fit, numbers, attributes)
                return _predicate(numbers.name(), holds)(*(self.named[x.term] for x in measures))
            case [syntax.Count() | syntax.Size() as count] if not numbers.has_remainder:
                counted = count.counted if isinstance(count, syntax.Count) else _EVERYTHING
                return self._counting(numbers, counted)
        raise self._refusal("compares a count with something other than a fixed number")

    def _counting(self, numbers: NumericTest, counted: syntax.Comprehension) -> Any:
        """The counts that fit are a few runs, of which the last may have no end."""
        last = numbers.turning_point()
        if last > MAX_SPELT_COUNT:
            cause = f"`{self.operator.name}` counts to {last}, and each object takes a variable"
            raise LimitError(cause, f"to_nltk counts up to {MAX_SPELT_COUNT}")
        cases = []
        for fits, run in groupby(range(last + 2), lambda count: numbers.holds([count])):
            if fits:
                counts = list(run)
                bounds = [self._at_least(counts[0], counted, [])] if counts[0] else []
                if counts[-1] <= last:
                    bounds.append(-self._at_least(counts[-1] + 1, counted, []))
                cases.append(reduce(terms.AndExpression, bounds or [_truth(True, self.used)]))
        return reduce(terms.OrExpression, cases or [_truth(False, self.used)])

    def _at_least(self, count: int, counted: syntax.Comprehension, earlier: list[list[Any]]) -> Any:
        inner = self._binding(counted.variables)
        point = [inner.named[each] for each in counted.variables]
        parts = [
            -reduce(terms.AndExpression, map(terms.EqualityExpression, point, other))
            for other in earlier
        ]
        parts.append(inner.formula(counted.body))
        if count > 1:
            parts.append(inner._at_least(count - 1, counted, [*earlier, point]))
        body = reduce(terms.AndExpression, parts)
        for each in reversed(point):
            body = terms.ExistsExpression(each.variable, body)
        return body


def _agree(attribute: str, is_shared: bool, structure: Structure, *objects: str) -> bool:
    first, second = (structure.values(attribute).get(each, set()) for each in objects)
    return bool(first and second) and bool(first & second) == is_shared


def _measures_fit(
    numbers: NumericTest, names: list[str], structure: Structure, *objects: str
) -> bool:
    pairs = zip(names, objects, strict=True)
    amounts = [(structure.measure(name) or {}).get(each) for name, each in pairs]
    return None not in amounts and numbers.holds(amounts)
