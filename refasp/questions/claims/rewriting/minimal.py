"""An equivalent form of the least complexity, with proof that none is shorter.

The wide engine finds a shortest form that agrees with the given one on some sample scenes. Nothing
equivalent can be shorter than that, so it is minimal if it is equivalent. If it is not, the
countermodel joins the sample. The forms that are tried have the given one's words.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from refasp.core.domain.scene import Domain
from refasp.core.logic import syntax
from refasp.core.logic.forms import Form, Label, subforms
from refasp.core.logic.shapes import everything_in
from refasp.core.logic.syntax import Declaration, Logic, Mark, Operator
from refasp.core.problem import Problem
from refasp.questions.claims.equivalence import compared
from refasp.questions.claims.expansion import expanded
from refasp.questions.claims.mentions import Mentions
from refasp.questions.claims.modal import (
    FALSE,
    TRUE,
    Formula,
    is_exact,
    junction,
    subformulas,
)
from refasp.questions.claims.provers.tableau import Tableau
from refasp.questions.claims.rewriting.connectives import Connectives
from refasp.questions.claims.rewriting.normal_forms import normal_form
from refasp.questions.claims.search.samples import random_scenes, side_by_side
from refasp.questions.claims.statements import Inclusion, Side
from refasp.questions.claims.translation import modal
from refasp.questions.classes.partition import classes_by_arity
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.readings.values.shortest import ValueSearch
from refasp.support.errors import InputError

# Multiplying a formula out is only a first guess, and not worth much time.
_MOST_LEAVES_TO_MULTIPLY = 24
_FIRST_SCENES = 4


def improvements(side: Side, single_valued: bool) -> Iterator[Form]:
    """Equivalent forms, none longer than the one before. The last is minimal."""
    best = _first_guess(side)
    yield best
    if best.complexity <= _least_complexity(side, single_valued):
        return
    logic, mentions = _for_values_alone(side), Mentions([Inclusion(side, side)])
    sample = list(islice(random_scenes(mentions, single_valued), _FIRST_SCENES))
    # The engine relies on no shorter form fitting the sample, so no complexity may be skipped.
    complexity, search = 1, None
    while complexity < best.complexity:
        search = search or _search(side, logic, sample)
        if (found := search.one(complexity)) is None:
            complexity += 1
        elif scene := compared(replace(side, form=found), side, single_valued):
            sample, search = [*sample, scene], None
        else:
            yield found
            return


def _first_guess(side: Side) -> Form:
    guesses = [side.form]
    if sum(not node.children for node in subforms(side.form)) <= _MOST_LEAVES_TO_MULTIPLY:
        with suppress(InputError):  # the logic may lack a connective
            guesses[:0] = [normal_form(side, "dnf"), normal_form(side, "cnf")]
    return min(guesses, key=lambda form: form.complexity)


def _search(side: Side, logic: Logic, sample: list[Domain]) -> ValueSearch:
    domain = side_by_side(sample)
    target = Evaluator(domain, side.logic).value(side.form, side.sort)
    problem = Problem(replace(domain, target=target, target_arity=side.arity), logic)
    return ValueSearch(problem, classes_by_arity(problem))


def _for_values_alone(side: Side) -> Logic:
    """The logic with no felicity, and so with only one of several determiners that do the same."""
    numbers = (x for node in subforms(side.form) for x in node.label if isinstance(x, int))
    largest = max(numbers, default=0) + 1
    kept: list[Declaration] = []
    plain = [operator for operator, label in Connectives(side.logic).casts if not label]
    for each in side.logic.declarations:
        if isinstance(each, Operator):
            earlier = plain[: plain.index(each)] if each in plain else []
            rivals = [x for x in earlier if x.arguments[0].sort == each.arguments[0].sort]
            sorts = tuple(x for x in each.sorts if not any(x in rival.sorts for rival in rivals))
            parameters = tuple(_bounded(x, largest) for x in each.parameters)
            each = replace(each, sorts=sorts, parameters=parameters, condition=syntax.Truth(True))
        if not isinstance(each, Mark) and each.sorts:
            kept.append(each)
    return replace(side.logic, declarations=tuple(kept), root=side.sort)


def _bounded(parameter: syntax.Parameter, largest: int) -> syntax.Parameter:
    """A range that ends at `size` must not depend on how large the sample happens to be."""
    is_open = parameter.kind == "integer" and parameter.high is None
    return parameter._replace(high=max(largest, parameter.low + 1)) if is_open else parameter


def _least_complexity(side: Side, single_valued: bool) -> int:
    """Each property that the value depends on needs a leaf, and several need a parent."""
    formula, declarations = modal(expanded(side).value), side.logic.declarations
    operators = [each for each in declarations if isinstance(each, Operator)]
    if not (is_exact(formula) and all(map(_has_one_property_at_most, operators))):
        return 1
    tableau = Tableau(single_valued)
    properties = {part.label for part in subformulas(formula) if part.kind in ("has", "lacks")}
    needed = sum(not tableau.are_equivalent(_falsified(formula, x), formula) for x in properties)
    parents = (x for x in declarations if x not in operators or len(x.arguments) > 1)
    return needed + min((x.cost for x in parents), default=0) if needed > 1 else 1


def _has_one_property_at_most(operator: Operator) -> bool:
    """Whether it sees just one property if it is a leaf, and otherwise none."""
    kinds = [parameter.kind for parameter in operator.parameters]
    seen = sum(kind in ("property", "category") for kind in kinds)
    unseen = syntax.HasProperty | syntax.Measure | syntax.Agreement
    is_plain = not any(isinstance(part, unseen) for part in everything_in(operator.value.body))
    return is_plain and seen <= (0 if operator.arguments else 1)


def _falsified(formula: Formula, property_: Label) -> Formula:
    """The formula, supposing that nothing has the property."""
    if formula.kind in ("has", "lacks"):
        return formula if formula.label != property_ else FALSE if formula.kind == "has" else TRUE
    parts = tuple(_falsified(part, property_) for part in formula.parts)
    if formula.kind in ("and", "or"):
        return junction(formula.kind, parts)
    return formula._replace(parts=parts)
