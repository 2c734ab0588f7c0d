"""The minimal descriptions of Gardent (2002)."""

from collections.abc import Iterator

from refasp.core.domain.datasets.trials import Situation
from refasp.core.domain.scene import Domain
from refasp.core.logic.genx import joined
from refasp.readings.asp.models.gardent import Literal, descriptions
from refasp.speakers.selection.boolean import distractor_classes
from refasp.speakers.selection.covering import cover
from refasp.speakers.selection.description import (
    Selection,
    atom,
    conjunction,
    from_predicate,
    negation,
)
from refasp.speakers.selection.selector import Selector


class Minimal(Selector):
    reads_clock = False

    def select(self, situation: Situation) -> Selection:
        domain = situation.domain
        *_, best = descriptions(domain, _representatives(domain))
        return _selection(domain, best)

    def improvements(self, situation: Situation) -> Iterator[Selection]:
        domain, distractors = situation.domain, _representatives(situation.domain)
        best = cover(domain, distractors)
        yield _selection(domain, best)._replace(timed_out=True)
        for found in descriptions(domain, distractors):
            if _length(found) <= _length(best):
                best = found
                yield _selection(domain, best)._replace(timed_out=True)
        yield _selection(domain, best)


def _representatives(domain: Domain) -> list[str]:
    return list(map(min, distractor_classes(domain)))


def _length(disjuncts: list[list[Literal]]) -> int:
    return sum(map(len, disjuncts))


def _selection(domain: Domain, disjuncts: list[list[Literal]]) -> Selection:
    conjunctions = [
        conjunction([atom(key) if holds else negation(atom(key)) for key, holds in literals])
        for literals in disjuncts or [[]]
    ]
    return from_predicate(domain, joined("or", conjunctions))
