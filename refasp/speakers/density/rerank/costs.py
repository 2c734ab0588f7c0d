"""What a grammar charges for the words and the forms of one scene."""

from collections import Counter
from functools import cache, lru_cache
from math import log

from refasp.core.logic.forms import Form
from refasp.core.logic.syntax import EQUAL
from refasp.speakers.density.features import REMEMBERED, Interpreter
from refasp.speakers.density.masks import Masks, head
from refasp.speakers.density.rerank.grammar import (
    NAT,
    ROOT,
    WORD,
    FormGrammar,
    choices,
    kind_of,
    role_under,
)

# The target goes far to settle the attribute, and all but settles its value. So only a share
# of each choice is charged for; in full, it would crowd out the long lists that people give.
_ATTRIBUTE_SHARE = 0.5
_VALUE_SHARE = 0.1
_LOOKAHEAD = 2
_NEVER = 10**6


class GrammarCosts:
    def __init__(self, grammar: FormGrammar, masks: Masks) -> None:
        self.grammar = grammar
        self.masks = masks
        self.interpreter = Interpreter(masks)
        self.words = cache(self._words)
        self.least = cache(self._least)
        self._within = lru_cache(REMEMBERED)(self._cost_within)

    def of(self, form: Form) -> int:
        return self.grammar.rule_cost(ROOT, ROOT, (kind_of(form),)) + self._within(form, ROOT)

    def _cost_within(self, form: Form, role: str) -> int:
        total = 0
        for family, first, second, *kinds in choices(self.interpreter.meaning(form), role):
            if family == "rule":
                total += self.grammar.rule_cost(first, second, tuple(kinds))
            elif family == "word":
                total += self.words(first).get(second, 0)
            else:
                total += self.grammar.trait_cost(first, second)
        for place, child in enumerate(form.children):
            total += self._within(child, role_under(form.op, role, place))
        return total

    def _words(self, role: str) -> dict[str, int]:
        """The cost of a property or a relation, by its head."""
        sizes = Counter(head("is", key) for key, held in self.masks.extensions.items() if held)
        sizes.update(head("rel", (name,)) for name in self.masks.edges)
        costs = self.grammar.word_costs(role, list(sizes))
        return {
            name: round(_ATTRIBUTE_SHARE * costs[name] + _VALUE_SHARE * NAT * log(sizes[name]))
            for name in sizes
        }

    def _least(self, kind: str, role: str, depth: int = _LOOKAHEAD) -> int:
        """No form of this kind costs less in this role."""
        if kind == WORD:
            return min(self.words(role).values(), default=_NEVER)
        if kind in ("card", "object") or not depth:
            return 0
        op, best = "rel" if kind == EQUAL else kind, _NEVER
        for cost, kinds in self.grammar.rules(op, role):
            if cost >= best:
                break
            below = (
                self.least(each, role_under(op, role, place), depth - 1)
                for place, each in enumerate(kinds)
            )
            best = min(best, cost + sum(below))
        return best
