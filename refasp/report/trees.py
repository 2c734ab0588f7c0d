"""Forms as a page shows them: text, English, and a tree whose nodes can be chosen."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby, islice
from typing import NamedTuple

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Form, subforms
from refasp.core.logic.source.printing import declaration_text
from refasp.core.logic.syntax import Logic, Mark
from refasp.core.notation.printers import printer
from refasp.core.notation.templated import Text
from refasp.core.notation.words import Words
from refasp.language.realiser import Realiser
from refasp.questions.explanation import parts
from refasp.questions.explanation.parts import Part
from refasp.questions.explanation.traces import type_name
from refasp.readings.evaluator.evaluator import Evaluator

_MOST_NODES = 300
# A larger subform is named by its operator alone.
_MOST_NAMED_NODES = 20


class Values:
    """The sets that a page can mark. Each is kept once, as runs of places in the domain."""

    def __init__(self, places: Mapping[str, int]) -> None:
        self._places = places
        self._numbers: dict[frozenset[str], int] = {}

    def number(self, value: Iterable[str]) -> int:
        return self._numbers.setdefault(frozenset(value), len(self._numbers))

    def runs(self) -> list[list[int]]:
        """For each set, the first and last place of each of its runs in turn."""
        return [list(self._runs(value)) for value in self._numbers]

    def _runs(self, value: frozenset[str]) -> Iterator[int]:
        places = enumerate(sorted(map(self._places.__getitem__, value)))
        for _, run in groupby(places, key=lambda pair: pair[1] - pair[0]):
            members = [place for _, place in run]
            yield from (members[0], members[-1])


class Branch(NamedTuple):
    """A node of a tree. `text` is the subform that it heads."""

    depth: int
    head: str
    type: str
    text: str
    declaration: str
    value: frozenset[str]


class Tree(NamedTuple):
    branches: list[Branch]
    left_out: int


class Forms:
    """Shows the forms of one logic."""

    def __init__(self, domain: Domain, logic: Logic) -> None:
        self.evaluator = Evaluator(domain, logic)
        self.words = Words(domain, logic)
        self.text = printer("text", domain, logic).show
        self.english = Realiser(domain, logic).say
        self._head = Text(self.words).head

    def tree(self, form: Form) -> Tree:
        branches = self._branches(parts.whole(form, self.evaluator), 0)
        kept = list(islice(branches, _MOST_NODES))
        return Tree(kept, len(list(subforms(form))) - len(kept))

    def _branches(self, part: Part, depth: int) -> Iterator[Branch]:
        assert part.declaration is not None
        head = self._head(part.node, part.declaration)
        is_named = not isinstance(part.declaration, Mark) and (
            len(list(subforms(part.node))) <= _MOST_NAMED_NODES
        )
        yield Branch(
            depth,
            head,
            type_name(part.sort, self.evaluator.logic),
            self.text(part.node) if is_named else "",
            declaration_text(part.declaration, with_templates=False),
            part.value,
        )
        for child in parts.children(part, self.evaluator):
            yield from self._branches(child, depth + 1)
