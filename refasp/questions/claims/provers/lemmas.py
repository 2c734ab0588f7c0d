"""What is true in every finite scene, and does not follow from the first-order axioms.

A set or a relation here is a template, with {0} and {1} for its places.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import NamedTuple

from refasp.questions.claims.provers.axioms import AxiomScript
from refasp.questions.claims.provers.smtlib import (
    added,
    always,
    call,
    conjoined,
    disjoined,
    quantified,
    variables,
)
from refasp.questions.claims.sentences import SceneWord

# The lemmas on pairs of counts, and those on each predicate, are for so many at most.
_MOST_COUNTS = 8
_MOST_PREDICATES = 24
_MOST_SETS_OF_PAIRS = 4


class Lemma(NamedTuple):
    premises: tuple[str, ...]
    conclusion: str

    @property
    def text(self) -> str:
        premise = conjoined(self.premises)
        return call("=>", premise, self.conclusion) if self.premises else self.conclusion


def all_lemmas(script: AxiomScript) -> list[str]:
    conditional = [*inductions(script), *on_finiteness(script)]
    return [*on_counts(script), *unfoldings(script), *(each.text for each in conditional)]


def on_counts(script: AxiomScript) -> list[str]:
    return [*_inclusions(script), *_regions_of_pairs(script)]


def _inclusions(script: AxiomScript) -> Iterator[str]:
    """A subset has no greater count."""
    counts = list(script.counts)[:_MOST_COUNTS]
    for (inner, width), (outer, outer_width) in product(counts, repeat=2):
        xs, zs = variables(inner.arity - width), variables(outer.arity - outer_width, "z")
        if width != outer_width or len(xs + zs) > 2 or (inner is outer and not xs):
            continue
        smaller = call(script.counter(inner, width), *xs)
        larger = call(script.counter(outer, width), *zs)
        ys = variables(width, "y")
        for order in permutations(ys):  # a relation has as many pairs as its converse
            member = call(script.symbol(inner), *ys, *xs)
            within = always(ys, [member], call(script.symbol(outer), *order, *zs))
            yield always(xs + zs, [within], call("<=", smaller, larger))


def _regions_of_pairs(script: AxiomScript) -> Iterator[str]:
    """Some sets of pairs cut all pairs into regions, and each count is a sum of theirs."""
    sets = [x for x, width in script.counts if x.arity == width == 2][:_MOST_SETS_OF_PAIRS]
    if len(sets) < 2:
        return
    regions = {
        sides: script.declared(("pairs", sides), "region", 0, "Int")
        for sides in product((True, False), repeat=len(sets))
    }
    members = [call(script.symbol(each), "x", "y") for each in sets]
    for sides, number in regions.items():
        facts = (x if side else call("not", x) for x, side in zip(members, sides, strict=True))
        yield call(">=", number, "0")
        yield call("=", call(">", number, "0"), quantified("exists", "xy", conjoined(facts)))
    for index, each in enumerate(sets):
        inside = (number for sides, number in regions.items() if sides[index])
        yield call("=", script.counter(each, 2), added(inside))


def unfoldings(script: AxiomScript) -> Iterator[str]:
    """A path has a first step and a last. z3 may unfold one for ever, so these are no axioms."""
    for each in script.steps:
        step, closure = script.symbol(each), script.closure(each)
        for first, second in ((step, closure), (closure, step)):
            path = conjoined([call(first, "x", "z"), call(second, "z", "y")])
            unfolded = disjoined([call(step, "x", "y"), quantified("exists", "z", path)])
            yield always("xy", [call(closure, "x", "y")], unfolded)


def inductions(script: AxiomScript) -> Iterator[Lemma]:
    """What each step preserves, forwards or backwards, any number of steps preserves."""
    for step in script.steps:
        one, many = call(script.symbol(step), "x", "y"), call(script.closure(step), "x", "y")
        for (start, end), member in product([("x", "y"), ("y", "x")], _sets(script)):
            kept = call("=>", member.format(start), member.format(end))
            yield Lemma((always("xy", [one], kept),), always("xy", [many], kept))
        others = [script.closure(each) for each in script.steps if each is not step]
        or_equal = (disjoined(["(= {0} {1})", each]) for each in _both_ways(others))
        for relation in [*_both_ways([*others, *_of_arity(script, 2)]), *or_equal]:
            base = always("xy", [one], relation.format("x", "y"))
            after = always("wxy", [relation.format("w", "x"), one], relation.format("w", "y"))
            yield Lemma((base, after), always("xy", [many], relation.format("x", "y")))


def on_lines(script: AxiomScript) -> Iterator[Lemma]:
    """If nothing has two next steps, or two last ones, the paths from an object are one line."""
    for step in script.steps:
        both = (_both_ways([name]) for name in (script.symbol(step), script.closure(step)))
        for one, many in zip(*both, strict=True):
            xy, xz, yz = (many.format(*each) for each in ("xy", "xz", "yz"))
            is_function = always("xyz", [one.format(*"xy"), one.format(*"xz")], "(= y z)")
            is_first = always("xyz", [one.format(*"xy"), xz], disjoined(["(= y z)", yz]))
            is_line = always("xyz", [xy, xz], disjoined(["(= y z)", yz, many.format(*"zy")]))
            yield Lemma((is_function,), conjoined([is_first, is_line]))


def at_a_failure(script: AxiomScript) -> Iterator[Lemma]:
    """An object where the claim fails leads to an end. z3 misses this if it is said of them all."""
    for failing, order in product(script.failing, _orders(script)):
        fails = call(script.symbol(failing), "w")
        found = quantified("exists", "w", conjoined([fails, _leads_to_an_end(order)]))
        yield Lemma((_is_transitive(order), script.existential(failing, [])), found)


def on_nearest(script: AxiomScript) -> Iterator[Lemma]:
    """Of the members of a set that an object leads to, one is strictly after no other."""
    sets = [each for member in _sets(script) for each in (member, call("not", member))]
    for many, member in product(_both_ways([*map(script.closure, script.steps)]), sets):
        reached = conjoined([many.format("w", "{0}"), member])
        yield Lemma((), quantified("forall", "w", _has_extreme(reached, many.format("{1}", "{0}"))))


def on_finiteness(script: AxiomScript) -> Iterator[Lemma]:
    """No order climbs for ever, and no set has room for more than its members."""
    sets = ["true", *_sets(script)]
    for amount, has_one in _amounts(script):
        for member, sign in product(sets, "<>"):
            order = f"({sign} ({amount} {{0}}) ({amount} {{1}}))"
            yield Lemma((), _has_extreme(conjoined([member, has_one]), order))
    for order in _orders(script):
        is_transitive = _is_transitive(order)
        yield Lemma((is_transitive,), quantified("forall", "w", _leads_to_an_end(order)))
        yield Lemma((is_transitive,), conjoined(_has_extreme(member, order) for member in sets))
        yield _pigeonhole(order)


def _orders(script: AxiomScript) -> list[str]:
    """The closures and the relations, each both ways. They may or may not be transitive."""
    words = (SceneWord("relation", (name,), 2) for name in sorted(script.mentions.relations))
    return _both_ways([*map(script.closure, script.steps), *map(script.symbol, words)])


def _is_transitive(order: str) -> str:
    return always("xyz", [order.format("x", "y"), order.format("y", "z")], order.format("x", "z"))


def _amounts(script: AxiomScript) -> Iterator[tuple[str, str]]:
    """Each function from an object to a number, with the set on which it is defined."""
    for attribute in sorted(script.mentions.measures):
        has_one = script.symbol(SceneWord("measured", (attribute,), 1))
        yield script.amounts(attribute), f"({has_one} {{0}})"
    for predicate, width in list(script.counts)[:_MOST_COUNTS]:
        if predicate.arity == width + 1:
            yield script.counter(predicate, width), "true"


def _has_extreme(member: str, order: str) -> str:
    """A set that is not empty has a member that is strictly before no other."""
    is_last = always("y", [member.format("y"), order.format("x", "y")], order.format("y", "x"))
    extreme = quantified("exists", "x", conjoined([member.format("x"), is_last]))
    return call("=>", quantified("exists", "x", member.format("x")), extreme)


def _leads_to_an_end(order: str) -> str:
    """The object w is, or is before, one that is strictly before no other."""
    is_last = always("z", [order.format("y", "z")], order.format("z", "y"))
    is_reached = disjoined(["(= w y)", order.format("w", "y")])
    return quantified("exists", "y", conjoined([is_reached, is_last]))


def _pigeonhole(relation: str) -> Lemma:
    """If everything has a successor and no two objects share one, everything is a successor."""
    is_serial = quantified("forall", "x", quantified("exists", "y", relation.format("x", "y")))
    is_onto = quantified("forall", "y", quantified("exists", "x", relation.format("x", "y")))
    shared = [relation.format("x", "z"), relation.format("y", "z")]
    return Lemma((is_serial, always("xyz", shared, "(= x y)")), is_onto)


def _of_arity(script: AxiomScript, arity: int) -> list[str]:
    chosen = [each for each in script.predicates if each.arity == arity]
    return [script.symbol(each) for each in chosen[:_MOST_PREDICATES]]


def _sets(script: AxiomScript) -> list[str]:
    return [f"({name} {{0}})" for name in _of_arity(script, 1)]


def _both_ways(names: Sequence[str]) -> list[str]:
    return [f"({name} {places})" for name in names for places in ("{0} {1}", "{1} {0}")]
