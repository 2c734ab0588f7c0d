"""The minimal descriptions of Gardent (2002)."""

from refasp.corpora.trials import Situation
from refasp.enumeration.gardent import fewest_literals
from refasp.logic.forms import OBJECT, joined
from refasp.selection.boolean import distractor_classes
from refasp.selection.description import Selection, atom, conjunction, from_predicate, negation
from refasp.selection.selector import Selector


class Minimal(Selector):
    def select(self, situation: Situation) -> Selection:
        domain = situation.domain
        disjuncts = [
            conjunction([atom(key) if holds else negation(atom(key)) for key, holds in literals])
            for literals in fewest_literals(domain, list(map(min, distractor_classes(domain))))
        ]
        return from_predicate(domain, joined("or", disjuncts or [OBJECT]))
