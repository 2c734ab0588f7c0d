"""An equivalent form of the least complexity, with proof that none is shorter.

clingo finds a shortest form that agrees with the given one on some sample objects. Nothing
equivalent can be shorter than that, so it is minimal if it is equivalent. If it is not, the
countermodel joins the sample.
"""

from collections.abc import Iterator
from dataclasses import replace

from refasp.core.logic.default import GENX
from refasp.core.logic.forms import OBJECT, Form, Label, subforms
from refasp.core.problem import Problem
from refasp.questions.claims.entailment import as_domain
from refasp.questions.claims.modal import (
    FALSE,
    TRUE,
    Formula,
    difference,
    junction,
    negation,
    subformulas,
)
from refasp.questions.claims.propositional import NOTHING, normal_form
from refasp.questions.claims.tableau import Tableau, World
from refasp.questions.claims.translation import translate
from refasp.readings.asp.models.shortest import Search
from refasp.readings.evaluator.evaluator import Evaluator

# Multiplying a formula out is only a first guess, and not worth much time.
_MOST_LEAVES_TO_MULTIPLY = 24


class Minimiser:
    """`best` is the shortest equivalent predicate so far."""

    def __init__(self, form: Form, single_valued: bool) -> None:
        self._form = form
        self._formula = translate(form)
        self._tableau = Tableau(single_valued)
        self.best = _predicate(self._formula)

    def run(self) -> Form:
        *_, shortest = self.improvements()
        return shortest

    def improvements(self) -> Iterator[Form]:
        """Equivalent predicates, none longer than the one before. The last is minimal."""
        yield self.best
        example = self._tableau.model(self._formula)
        if example is None:
            yield NOTHING
            return
        if sum(not node.children for node in subforms(self.best)) <= _MOST_LEAVES_TO_MULTIPLY:
            self.best = min(self.best, *(normal_form(self._formula, to) for to in ("dnf", "cnf")))
            yield self.best
        yield self._shortest(example)

    def _shortest(self, example: World) -> Form:
        if self.best.complexity <= self._least_complexity():
            return self.best
        # The search is for ι around the predicate, which adds one to each complexity. Its bans
        # hold only at the least complexity for the sample, so it may skip none that is untried.
        sample, least = [example], 2
        while True:
            domain = as_domain(sample)
            domain = replace(domain, target=Evaluator(domain).value(self._form))
            search = Search(Problem(domain, GENX), start=least)
            found = search.within(self.best.complexity)
            if found is None:
                return self.best
            least, counterexamples = search.complexity, self._disagreements(translate(found))
            if not counterexamples:
                return found.children[0]
            sample += counterexamples

    def _least_complexity(self) -> int:
        """Each property that the value depends on needs a leaf, and several need a parent."""
        properties = {
            part.label for part in subformulas(self._formula) if part.kind in ("has", "lacks")
        }
        needed = sum(
            any(self._disagreements(_falsified(self._formula, property_)))
            for property_ in properties
        )
        return needed + 1 if needed > 1 else 1

    def _disagreements(self, rival: Formula) -> list[World]:
        misses = (difference(rival, self._formula), difference(self._formula, rival))
        return [world for miss in misses if (world := self._tableau.model(miss))]


def _falsified(formula: Formula, property_: Label) -> Formula:
    """The formula, supposing that nothing has the property."""
    if formula.kind in ("has", "lacks"):
        return formula if formula.label != property_ else FALSE if formula.kind == "has" else TRUE
    parts = tuple(_falsified(part, property_) for part in formula.parts)
    return (
        junction(formula.kind, parts)
        if formula.kind in ("and", "or")
        else formula._replace(parts=parts)
    )


def _predicate(formula: Formula) -> Form:
    if formula.kind == "has":
        return Form("is", (), formula.label)
    if formula.kind == "some":
        return Form("rel", [Form("a", [_predicate(formula.parts[0])])], formula.label)
    if formula.kind in ("lacks", "all") or formula == FALSE:
        return Form("not", [_predicate(negation(formula))])
    return Form(formula.kind, list(map(_predicate, formula.parts))) if formula.parts else OBJECT
