"""Proofs in first-order logic with arithmetic, by z3.

A count and a closure have no first-order definition, so each is a function with some of its true
properties as axioms. Every finite scene satisfies the axioms, so "unsat" is a proof. "sat" may
mean an infinite scene or a false count, and refutes nothing.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations, product

from refasp.questions.claims import sentences
from refasp.questions.claims.obligations import Obligation
from refasp.questions.claims.provers.smtlib import (
    SmtScript,
    call,
    conjoined,
    disjoined,
    quantified,
    variables,
)
from refasp.questions.claims.provers.solving import SmtSolver
from refasp.questions.claims.sentences import Predicate, SceneWord

_EFFORT = 1_000_000
# "At least n" is spelt out with n variables only up to here. Past it z3 is lost among them.
_MOST_SPELT_OUT = 3
# The lemmas on pairs of counts, and those on each predicate, are for so many at most.
_MOST_COUNTS = 8
_MOST_PREDICATES = 24


def is_refuted(script: SmtScript) -> bool:
    return SmtSolver(script, _EFFORT).is_satisfiable() is False


def first_order_script(obligation: Obligation, with_lemmas: bool) -> SmtScript:
    script = _FirstOrderScript()
    for sentence in obligation.sentences:
        script.state(script.sentence(sentence))
    script.state_all("What is true of any count and any closure.", script.axioms())
    if with_lemmas:
        script.state_all("A subset has no greater count.", script.inclusions())
        script.state_all("Instances of induction along a closure.", script.inductions())
        script.state_all("What is true because a scene is finite.", script.finiteness(obligation))
    return script


class _FirstOrderScript(SmtScript):
    def __init__(self) -> None:
        super().__init__()
        # For each predicate that is counted, and width: the numerals that it is compared with.
        self._counts: dict[tuple[Predicate, int], set[int]] = {}
        self._steps: dict[Predicate, None] = {}
        self._predicates: dict[Predicate | SceneWord, None] = {}

    def sentence(self, sentence: sentences.Sentence) -> str:
        match sentence:
            case sentences.NotNegative(
                sentences.LinearSum(((1, sentences.Cardinality() as counted),), constant)
            ):
                key = counted.predicate, counted.width
                self._counts.setdefault(key, {1}).add(int(-constant))
        return super().sentence(sentence)

    def symbol(self, symbol: sentences.Symbol) -> str:
        if isinstance(symbol, Predicate | SceneWord):
            self._predicates[symbol] = None
        return super().symbol(symbol)

    def counter(self, predicate: Predicate, width: int) -> str:
        self._counts.setdefault((predicate, width), {1})
        self.symbol(predicate)
        return super().counter(predicate, width)

    def closure(self, step: Predicate) -> str:
        self._steps[step] = None
        self.symbol(step)
        return super().closure(step)

    def state_all(self, comment: str, formulas: Iterator[str]) -> None:
        if listed := list(formulas):
            self.lines.append(f"; {comment}")
            for formula in listed:
                self.state(formula)

    def axioms(self) -> Iterator[str]:
        for (predicate, width), thresholds in list(self._counts.items()):
            others = variables(predicate.arity - width)
            count = call(self.counter(predicate, width), *others)
            yield quantified("forall", others, call(">=", count, "0"))
            for number in sorted(thresholds):
                if number == 1 or (width == 1 and 1 < number <= _MOST_SPELT_OUT):
                    witnesses = self._witnesses(predicate, width, number, others)
                    is_reached = call(">=", count, str(number))
                    yield quantified("forall", others, call("=", is_reached, witnesses))
        for step in list(self._steps):
            yield from _closure_axioms(self.symbol(step), self.closure(step))

    def _witnesses(self, predicate: Predicate, width: int, number: int, others: list[str]) -> str:
        names = variables(number * width, "y")
        tuples = (names[start : start + width] for start in range(0, len(names), width))
        parts = [call(self.symbol(predicate), *each, *others) for each in tuples]
        parts += [call("distinct", *names)] if number > 1 else []
        return quantified("exists", names, conjoined(parts))

    def inclusions(self) -> Iterator[str]:
        counts = list(self._counts)[:_MOST_COUNTS]
        for (inner, width), (outer, outer_width) in product(counts, repeat=2):
            xs, zs = variables(inner.arity - width), variables(outer.arity - outer_width, "z")
            if width != outer_width or len(xs + zs) > 2 or (inner is outer and not xs):
                continue
            smaller = call(self.counter(inner, width), *xs)
            larger = call(self.counter(outer, width), *zs)
            ys = variables(width, "y")
            for order in permutations(ys):  # a relation has as many pairs as its converse
                member = call(self.symbol(inner), *ys, *xs)
                within = _always(ys, [member], call(self.symbol(outer), *order, *zs))
                yield _always(xs + zs, [within], call("<=", smaller, larger))

    def inductions(self) -> Iterator[str]:
        """What each step preserves, forwards or backwards, any number of steps preserves."""
        for step in self._steps:
            one, many = call(self.symbol(step), "x", "y"), call(self.closure(step), "x", "y")
            for (start, end), name in product(["xy", "yx"], self._of_arity(1)):
                kept = call("=>", call(name, start), call(name, end))
                yield call("=>", _always("xy", [one], kept), _always("xy", [many], kept))
            for name in [*self._of_arity(2), *map(self.closure, self._steps)]:
                for shape in (f"({name} {{0}} {{1}})", f"({name} {{1}} {{0}})"):
                    base = _always("xy", [one], shape.format("x", "y"))
                    after = _always("wxy", [shape.format("w", "x"), one], shape.format("w", "y"))
                    conclusion = _always("xy", [many], shape.format("x", "y"))
                    yield call("=>", conjoined([base, after]), conclusion)

    def finiteness(self, obligation: Obligation) -> Iterator[str]:
        mentions, sets = obligation.mentions, ["true", *(f"({x} {{0}})" for x in self._of_arity(1))]
        for attribute in sorted(mentions.measures):
            amount = self.amounts(attribute)
            has_one = f"({self.symbol(SceneWord('measured', (attribute,), 1))} {{0}})"
            for member, sign in product(sets, "<>"):
                order = f"({sign} ({amount} {{0}}) ({amount} {{1}}))"
                yield _has_extreme(conjoined([member, has_one]), order)
        relations = [
            self.symbol(SceneWord("relation", (x,), 2)) for x in sorted(mentions.relations)
        ]
        for name in [*relations, *map(self.closure, self._steps)]:
            for order in (f"({name} {{0}} {{1}})", f"({name} {{1}} {{0}})"):
                extremes = conjoined(_has_extreme(member, order) for member in sets)
                yield call("=>", _is_transitive(order), extremes)
                yield _pigeonhole(order)

    def _of_arity(self, arity: int) -> list[str]:
        chosen = [each for each in self._predicates if each.arity == arity]
        return [self.symbol(each) for each in chosen[:_MOST_PREDICATES]]


# A relation or a set below is a template, with {0} and {1} for its places.


def _closure_axioms(step: str, closure: str) -> Iterator[str]:
    yield _is_transitive(f"({closure} {{0}} {{1}})")
    for first, second in ((step, closure), (closure, step)):
        path = conjoined([call(first, "x", "z"), call(second, "z", "y")])
        unfolded = disjoined([call(step, "x", "y"), quantified("exists", "z", path)])
        yield quantified("forall", "xy", call("=", call(closure, "x", "y"), unfolded))


def _is_transitive(relation: str) -> str:
    chain = [relation.format("x", "y"), relation.format("y", "z")]
    return _always("xyz", chain, relation.format("x", "z"))


def _has_extreme(member: str, order: str) -> str:
    """A set that is not empty has a member that is strictly before no other."""
    is_last = _always("y", [member.format("y"), order.format("x", "y")], order.format("y", "x"))
    extreme = quantified("exists", "x", conjoined([member.format("x"), is_last]))
    return call("=>", quantified("exists", "x", member.format("x")), extreme)


def _pigeonhole(relation: str) -> str:
    """If everything has a successor and no two objects share one, everything is a successor."""
    is_serial = quantified("forall", "x", quantified("exists", "y", relation.format("x", "y")))
    is_onto = quantified("forall", "y", quantified("exists", "x", relation.format("x", "y")))
    shared = [relation.format("x", "z"), relation.format("y", "z")]
    return call("=>", conjoined([is_serial, _always("xyz", shared, "(= x y)")]), is_onto)


def _always(names: Sequence[str], premises: Sequence[str], conclusion: str) -> str:
    return quantified("forall", names, call("=>", conjoined(premises), conclusion))
