"""The minimal descriptions of Gardent (2002)."""

from refasp.domain.datasets.trials import Situation
from refasp.enumeration.models.gardent import descriptions
from refasp.logic.forms import joined
from refasp.selection.boolean import distractor_classes
from refasp.selection.description import Selection, atom, conjunction, from_predicate, negation
from refasp.selection.selector import Selector
from refasp.support.errors import LimitError


class Minimal(Selector):
    def select(self, situation: Situation) -> Selection:
        """If a time limit interrupts it, the best description so far."""
        domain, best, timed_out = situation.domain, None, False
        try:
            for found in descriptions(domain, list(map(min, distractor_classes(domain)))):
                best = found
        except LimitError:
            if best is None:
                raise
            timed_out = True
        disjuncts = [
            conjunction([atom(key) if holds else negation(atom(key)) for key, holds in literals])
            for literals in best or [[]]
        ]
        return from_predicate(domain, joined("or", disjuncts))._replace(timed_out=timed_out)
