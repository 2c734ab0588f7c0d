"""Proofs in first-order logic with arithmetic, by z3.

A count and a closure have no first-order definition, so each is a function with some of its true
properties as axioms. Every finite scene satisfies the axioms, so "unsat" is a proof. "sat" may
mean an infinite scene or a false count, and refutes nothing.

z3 is given the axioms alone, and then all the lemmas too. As it is easily lost among those, a last
attempt goes step by step: it proves the premises of each lemma apart, and keeps the conclusion.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import filterfalse, groupby, islice
from operator import attrgetter
from typing import NamedTuple

from refasp.questions.claims.obligations import Obligation
from refasp.questions.claims.provers import lemmas
from refasp.questions.claims.provers.axioms import AxiomScript
from refasp.questions.claims.provers.smtlib import SmtScript, call
from refasp.questions.claims.provers.solving import SmtSolver

_EFFORT = 1_000_000
_STEP_EFFORT = 30_000
_MOST_STEPS = 400
_MOST_NEAREST = 20


def plain_script(obligation: Obligation) -> str:
    return AxiomScript(obligation).text


def first_order_proof(obligation: Obligation) -> str | None:
    """One script or several, each of which z3 finds unsatisfiable."""
    for script in _with_more_and_more(AxiomScript(obligation)):
        if _is_refuted(script, _EFFORT):
            return script.text
    return None


def _with_more_and_more(script: AxiomScript) -> Iterator[SmtScript]:
    yield script
    comment = "Lemmas, which are true in every finite scene."
    if script.steps:
        yield script.with_assertions(comment, list(lemmas.unfoldings(script)))
    yield script.with_assertions(comment, lemmas.all_lemmas(script))


def stepwise_proof(obligation: Obligation) -> str | None:
    """Each way to fail is refuted by itself."""
    texts: list[str] = []
    for failure in obligation.failures:
        found = _StepwiseProver(AxiomScript(replace(obligation, failures=(failure,)))).proof()
        if found is None:
            return None
        texts += found
    return "(reset)\n".join(texts)


def _is_refuted(script: SmtScript, effort: int) -> bool:
    return SmtSolver(script, effort).is_satisfiable() is False


class _Attempt(NamedTuple):
    """What to add to a script, how hard to try with it, and what to leave out as superseded."""

    facts: Sequence[str]
    effort: int
    without: Sequence[str] = ()


class _StepwiseProver:
    def __init__(self, script: AxiomScript) -> None:
        self._script = script
        self._steps_left = _MOST_STEPS
        self._texts: list[str] = []
        self._conclusions: list[str] = []

    def proof(self) -> list[str] | None:
        for attempt in self._attempts():
            if text := self._refutation(attempt):
                return [*self._texts, text]
        return None

    def _attempts(self) -> Iterator[_Attempt]:
        script = self._script
        if counting := lemmas.on_counts(script):
            yield _Attempt(counting, _EFFORT)
        if self._added(lemmas.on_lines(script)):
            yield _Attempt([], 10 * _STEP_EFFORT)
        yield from self._one_by_one([*lemmas.at_a_failure(script), *lemmas.on_finiteness(script)])
        self._prove_inductions()
        yield _Attempt([], 10 * _STEP_EFFORT)
        if script.steps:
            yield _Attempt(list(lemmas.unfoldings(script)), 10 * _STEP_EFFORT)
        yield from self._one_by_one(islice(lemmas.on_nearest(script), _MOST_NEAREST))

    def _one_by_one(self, candidates: Iterable[lemmas.Lemma]) -> Iterator[_Attempt]:
        """Premises that several share are tried once."""
        for _, group in groupby(candidates, attrgetter("premises")):
            sharing = list(group)
            for lemma in sharing if self._has_premises(sharing[0]) else ():
                yield _Attempt([lemma.conclusion], 5 * _STEP_EFFORT)
                if any(map(self._script.states, lemma.premises)):
                    yield _Attempt([lemma.conclusion], 5 * _STEP_EFFORT, lemma.premises)

    def _prove_inductions(self) -> None:
        """One may need another, so they are gone through until none is added."""
        pending = list(lemmas.inductions(self._script))
        while proved := self._added(pending):
            pending = [lemma for lemma in pending if lemma not in proved]

    def _added(self, candidates: Iterable[lemmas.Lemma]) -> list[lemmas.Lemma]:
        """Those whose premises are proved. Each may be used in proving the next."""
        proved = []
        for lemma in filter(self._has_premises, candidates):
            self._conclusions.append(lemma.conclusion)
            proved.append(lemma)
        return proved

    def _has_premises(self, lemma: lemmas.Lemma) -> bool:
        texts = []
        for premise in filterfalse(self._script.states, lemma.premises):
            texts.append(self._refutation(_Attempt([call("not", premise)], _STEP_EFFORT)))
            if not texts[-1]:
                return False
        self._texts += (f"; A premise of the lemma {lemma.text}\n{text}" for text in texts)
        return True

    def _refutation(self, attempt: _Attempt) -> str | None:
        self._steps_left -= 1
        if self._steps_left < 0:
            return None
        comment = "Lemmas whose premises are proved above, and what this step adds."
        script = self._script.with_assertions(comment, [*self._conclusions, *attempt.facts])
        script.retract(attempt.without)
        return script.text if _is_refuted(script, attempt.effort) else None
