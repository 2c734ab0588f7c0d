"""The Visual Objects Algorithm of Mitchell, van Deemter and Reiter (2013), as a baseline.

It chooses attributes at random, so it defines a distribution over sets of properties. That
distribution is computed exactly, and then conditioned on naming the target.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

from refasp.core.domain.scene import Domain
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form, subforms
from refasp.core.logic.genx import OBJECT, joined, make
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.speakers.corpora.examples import Example
from refasp.speakers.density.ranking import Ranking, in_order, misplaced

_TYPE = "type"
_PENALTIES = range(1, 11)
# The orders of more attributes are too many to try, so the rarer ones keep their places.
_PERMUTED = 4


@dataclass(frozen=True)
class Voa:
    """`shares` is α, by attribute, and `penalty` is λ. `object` counts as an attribute."""

    shares: Mapping[str, float]
    order: tuple[str, ...]
    penalty: int

    def ranked(self, domain: Domain) -> Ranking:
        evaluator = Evaluator(domain, GENX)
        forms = {
            make("the", [joined("and", list(chosen))]): chance
            for chosen, chance in self.choices(domain).items()
            if chosen
        }
        referring = {form: chance for form, chance in forms.items() if evaluator.refers(form)}
        total = sum(referring.values())
        return in_order((form, chance / total) for form, chance in referring.items() if chance)

    def choices(self, domain: Domain) -> dict[tuple[Form, ...], float]:
        """The probability of each set of the target's properties, whether it refers or not."""
        chances: dict[tuple[Form, ...], float] = {(): 1.0}
        for values, share in self._occasions(domain):
            following: dict[tuple[Form, ...], float] = defaultdict(float)
            for chosen, chance in chances.items():
                damping = 1 / (self.penalty * len(chosen)) if chosen else 1
                taken = share * damping if set(values).isdisjoint(chosen) else 0
                following[chosen] += chance * (1 - taken)
                for value in values if taken else ():
                    following[tuple(sorted((*chosen, value)))] += chance * taken / len(values)
            chances = following
        return chances

    def _occasions(self, domain: Domain) -> Iterator[tuple[list[Form], float]]:
        """Each chance to mention an attribute: first by preference, then against each rival."""
        (target,) = domain.target
        own = _values(domain, target)
        attributes = [each for each in self.order if own[each]]
        yield from ((own[each], self.shares[each]) for each in attributes)
        for other in (_values(domain, name) for name in domain.objects if name != target):
            if other[_TYPE] == own[_TYPE]:
                yield from ((own[each], 1.0) for each in attributes if other[each] != own[each])


# Section 7 of FitzGerald, Artzi and Zettlemoyer (2013).
PUBLISHED = Voa(
    {"color": 0.916, "shape": 0.586, "type": 0.094, "object": 0.506},
    ("type", "shape", "object", "color"),
    4,
)


def tuned(examples: Sequence[Example]) -> Voa:
    """α from the labels' frequencies, with the order and λ that misplace least of their mass."""
    uses: Counter[str] = Counter()
    for example in examples:
        for form, count in example.counts.items():
            leaves = (node for node in subforms(form) if node.op in ("is", "object"))
            uses.update({(node.label or ("object",))[0]: count for node in leaves})
    total = sum(each.counts.total() for each in examples)
    shares = {name: count / total for name, count in uses.items()}
    names = sorted(shares, key=lambda name: (-shares[name], name))
    choices = (
        Voa(shares, (*first, *names[_PERMUTED:]), penalty)
        for first in permutations(names[:_PERMUTED])
        for penalty in _PENALTIES
    )
    return min(
        choices, key=lambda voa: sum(misplaced(voa.ranked(e.domain), e.counts) for e in examples)
    )


def _values(domain: Domain, name: str) -> dict[str, list[Form]]:
    values = defaultdict(list, object=[OBJECT])
    for key in domain.properties_of(name):
        values[key[0]].append(make("is", (), key))
    return values
