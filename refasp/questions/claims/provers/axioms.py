"""An obligation in first-order logic, with axioms in place of its counts and closures."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from refasp.questions.claims import sentences
from refasp.questions.claims.obligations import Obligation
from refasp.questions.claims.provers.smtlib import (
    SmtScript,
    always,
    call,
    conjoined,
    disjoined,
    quantified,
    variables,
)
from refasp.questions.claims.sentences import Predicate, SceneWord

# "At least n" is spelt out with n tuples only up to here. Past it z3 is lost among the variables.
_MOST_SPELT_OUT = 3


class AxiomScript(SmtScript):
    """It records what the obligation counts, closes and defines, for lemmas to be about.

    `counts` has, for each predicate that is counted and width, the numerals it is compared with.
    `failing` has the predicates that are true of the objects at which the claim fails.
    """

    def __init__(self, obligation: Obligation) -> None:
        super().__init__()
        self.mentions = obligation.mentions
        self.counts: dict[tuple[Predicate, int], set[int]] = {}
        self.steps: dict[Predicate, None] = {}
        self.predicates: dict[Predicate | SceneWord, None] = {}
        for sentence in obligation.sentences:
            self.state(self.sentence(sentence))
        self.failing = list(_failing(obligation))
        axioms = list(self._axioms())
        self.lines = self.with_assertions("What is true of any count and closure.", axioms).lines

    def with_assertions(self, comment: str, formulas: Sequence[str]) -> SmtScript:
        longer = SmtScript()
        longer.lines = [*self.lines, *([f"; {comment}"] if formulas else [])]
        for formula in formulas:
            longer.state(formula)
        return longer

    def sentence(self, sentence: sentences.Sentence) -> str:
        match sentence:
            case sentences.NotNegative(
                sentences.LinearSum(((1, sentences.Cardinality() as counted),), constant)
            ):
                key = counted.predicate, counted.width
                self.counts.setdefault(key, {1}).add(int(-constant))
        return super().sentence(sentence)

    def symbol(self, symbol: sentences.Symbol) -> str:
        if isinstance(symbol, Predicate | SceneWord):
            self.predicates[symbol] = None
        return super().symbol(symbol)

    def counter(self, predicate: Predicate, width: int) -> str:
        self.counts.setdefault((predicate, width), {1})
        self.symbol(predicate)
        return super().counter(predicate, width)

    def closure(self, step: Predicate) -> str:
        self.steps[step] = None
        self.symbol(step)
        return super().closure(step)

    def _axioms(self) -> Iterator[str]:
        for (predicate, width), thresholds in list(self.counts.items()):
            others = variables(predicate.arity - width)
            count = call(self.counter(predicate, width), *others)
            yield quantified("forall", others, call(">=", count, "0"))
            for number in sorted(thresholds):
                if 1 <= number <= _MOST_SPELT_OUT:
                    witnesses = self._witnesses(predicate, width, number, others)
                    is_reached = call(">=", count, str(number))
                    yield quantified("forall", others, call("=", is_reached, witnesses))
        for step in list(self.steps):
            yield from _closure_axioms(self.symbol(step), self.closure(step))

    def _witnesses(self, predicate: Predicate, width: int, number: int, others: list[str]) -> str:
        names = variables(number * width, "y")
        tuples = [names[start : start + width] for start in range(0, len(names), width)]
        parts = [call(self.symbol(predicate), *each, *others) for each in tuples]
        for one, other in combinations(tuples, 2):
            parts.append(disjoined(call("distinct", *x) for x in zip(one, other, strict=True)))
        return quantified("exists", names, conjoined(parts))


def _failing(obligation: Obligation) -> Iterator[Predicate]:
    for failure in obligation.failures:
        if isinstance(failure, sentences.Existential) and failure.predicate.arity == 1:
            yield failure.predicate


def _closure_axioms(step: str, closure: str) -> Iterator[str]:
    yield always("xy", [call(step, "x", "y")], call(closure, "x", "y"))
    yield always("xyz", [call(closure, "x", "y"), call(closure, "y", "z")], call(closure, "x", "z"))
