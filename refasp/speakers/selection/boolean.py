"""The Boolean Incremental algorithm of van Deemter (2002)."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from refasp.core.domain.datasets.trials import Situation
from refasp.core.domain.scene import Domain, Property
from refasp.core.logic.forms import Form
from refasp.core.logic.genx import joined
from refasp.speakers.selection.description import (
    Selection,
    atom,
    conjunction,
    from_predicate,
    negation,
)
from refasp.speakers.selection.preference import in_order
from refasp.speakers.selection.selector import Selector
from refasp.support.jobs import check_clock


class _ValuedLiteral(NamedTuple):
    form: Form
    value: frozenset[str]


class Boolean(Selector):
    """Phase k adds each disjunction of k literals that holds of the target and removes someone."""

    def select(self, situation: Situation) -> Selection:
        domain = situation.domain
        literals = _literals(domain, self.settings.order)
        # Phases grow exponentially, so none is spent on objects that are just like a target.
        left = frozenset().union(*distractor_classes(domain))
        clauses = []
        for size in count(1):
            if not left:
                break
            options = _covers(literals, size, domain.target, left)
            for option in sorted(options, key=_negations):
                if removed := left.difference(*(literal.value for literal in option)):
                    clauses.append(joined("or", [literal.form for literal in option]))
                    left -= removed
        return from_predicate(domain, conjunction(clauses))


def _negations(literals: Sequence[_ValuedLiteral]) -> int:
    return len([each for each in literals if each.form.op == "not"])


def distractor_classes(domain: Domain) -> list[frozenset[str]]:
    """The groups of distractors with the same properties, where no target has just those."""
    groups: dict[tuple[Property, ...], set[str]] = {}
    for name in domain.objects:
        if name not in domain.unlabelled:
            groups.setdefault(tuple(domain.properties_of(name)), set()).add(name)
    return [frozenset(each) for each in groups.values() if each.isdisjoint(domain.target)]


def _literals(domain: Domain, order: Sequence[str]) -> list[_ValuedLiteral]:
    everything = frozenset(domain.objects)
    plain = [
        _ValuedLiteral(atom(key), domain.properties[key])
        for key in in_order(domain.properties, order)
    ]
    negated = [_ValuedLiteral(negation(form), everything - value) for form, value in plain]
    return [literal for literal in plain + negated if literal.value & domain.target]


def _covers(
    literals: Sequence[_ValuedLiteral], size: int, wanted: frozenset[str], unwanted: frozenset[str]
) -> Iterator[tuple[_ValuedLiteral, ...]]:
    """Disjunctions that hold of all that is wanted, and not of all that is unwanted.

    A literal that adds nothing wanted is skipped: an earlier phase had the rest without it.
    """
    check_clock()
    for index, literal in enumerate(literals):
        if unwanted <= literal.value or not wanted & literal.value:
            continue
        if size > 1:
            later = literals[index + 1 :]
            for rest in _covers(later, size - 1, wanted - literal.value, unwanted - literal.value):
                yield literal, *rest
        elif wanted <= literal.value:
            yield (literal,)
