"""A countermodel of one size where there are measures, by z3.

An amount may be any number, and clingo has only small integers. Over so many objects a quantifier
is a disjunction, a count a sum and a closure a finite table, so z3 decides the question exactly.
"""

from collections.abc import Iterator, Sequence
from itertools import product

from refasp.core.domain.scene import sorted_names
from refasp.questions.claims.obligations import Obligation
from refasp.questions.claims.provers.smtlib import (
    SmtScript,
    added,
    call,
    conjoined,
    disjoined,
    one_if,
    variables,
)
from refasp.questions.claims.provers.solving import SmtSolver
from refasp.questions.claims.search.facts import NumberedScene, possible_facts
from refasp.questions.claims.sentences import Predicate
from refasp.support.errors import LimitError

# z3 may choose a third, which no numeral spells. It is asked for so many decimal places at most.
_PLACES = (0, 1, 3, 9)


def scene_with_amounts(obligation: Obligation, size: int, effort: int) -> NumberedScene | None:
    """It is a LimitError if z3 spends the effort before it knows."""
    mentions = obligation.mentions
    script = _FiniteScript(size, sorted_names(mentions.objects))
    for sentence in obligation.sentences:
        script.state(script.sentence(sentence))
    facts = {
        (word, objects): script.recorded(call(script.symbol(word), *map(str, objects)), "Bool")
        for word, objects in possible_facts(mentions.words(), size)
    }
    amounts = {
        (attribute, each): script.recorded(call(script.amounts(attribute), str(each)), "Real")
        for attribute, each in product(sorted_names(mentions.measures), range(size))
    }
    solver = SmtSolver(script, effort)
    is_satisfiable = solver.is_satisfiable()
    if is_satisfiable is None:
        raise LimitError(f"z3 gave up on scenes of {size} objects")
    if not is_satisfiable:
        return None
    wishes = [*map(script.sentence, obligation.preferences), *_plain(list(amounts.values()))]
    _grant(script, solver, [*wishes, *(call("not", name) for name in facts.values())])
    held = frozenset(fact for fact, name in facts.items() if solver.is_true(name))
    return NumberedScene(size, held, {key: solver.rational(x) for key, x in amounts.items()})


def _plain(amounts: Sequence[str]) -> Iterator[str]:
    for places in _PLACES:
        yield conjoined(call("is_int", call("*", f"{10**places}.0", x)) for x in amounts)
    yield conjoined(call(">=", x, "0.0") for x in amounts)


def _grant(script: "_FiniteScript", solver: SmtSolver, wishes: Sequence[str]) -> None:
    """Leave the solver with a model that meets each wish, if the earlier ones allow it."""
    for wish in wishes:
        name = script.recorded(wish, "Bool")
        if solver.is_satisfiable(name):
            script.state(name)


class _FiniteScript(SmtScript):
    def __init__(self, size: int, names: Sequence[str]) -> None:
        super().__init__("(define-sort Object () Int)")
        self._objects = [str(each) for each in range(size)]
        self._numbers = dict(zip(names, self._objects, strict=False))

    def recorded(self, term: str, sort: str) -> str:
        """A constant that is equal to the term, and can be looked up in a model."""
        name = self.declared(("value", term), "value", 0, sort)
        self.state(call("=", name, term))
        return name

    def constant(self, name: str) -> str:
        return self._numbers[name]

    def existential(self, predicate: Predicate, terms: Sequence[str]) -> str:
        return disjoined(call(self.symbol(predicate), each, *terms) for each in self._objects)

    def counter(self, predicate: Predicate, width: int) -> str:
        others = variables(predicate.arity - width)

        def total() -> str:
            tuples = product(self._objects, repeat=width)
            return added(one_if(call(self.symbol(predicate), *x, *others)) for x in tuples)

        return self.defined((predicate, width), "count", len(others), "Int", total)

    def closure(self, step: Predicate) -> str:
        """Warshall's algorithm: a path may go through one more object at each stage."""
        paths = self.symbol(step)
        for middle in self._objects:
            through = conjoined([call(paths, "x0", middle), call(paths, middle, "x1")])
            longer = disjoined([call(paths, "x0", "x1"), through])
            paths = self.defined((step, middle), "paths", 2, "Bool", longer.__str__)
        return paths
