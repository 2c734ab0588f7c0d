"""Shortest forms by a search over values, in any logic."""

from collections.abc import Sequence

from refasp.domain.scene import Domain
from refasp.enumeration.wide.bank import Bank
from refasp.enumeration.wide.goals import Goals, consistent
from refasp.enumeration.wide.grammar import Grammar
from refasp.enumeration.wide.matching import matches
from refasp.enumeration.wide.search import Search
from refasp.enumeration.wide.world import World
from refasp.logic.forms import Form
from refasp.logic.syntax import Logic

# The levels of the bank that a first form is built from, if they are cheap.
_FIRST_LEVELS = 4
# A later one draws on more of the bank, as far as that takes a small share of the work.
_WORK_PER_WORD = 100
_MOST_WORDS = 2**21


class ValueSearch:
    """It must be asked for a complexity only when no form of a lower one refers."""

    def __init__(
        self,
        domain: Domain,
        classes: Sequence[frozenset[str]],
        without: frozenset[str],
        logic: Logic,
        most_work: int | None = None,
    ) -> None:
        world = World(domain, classes)
        self._grammar = Grammar(world, without, logic)
        self._bank = Bank(world)
        self._search = Search(self._bank)
        self._search.most_work = most_work
        self._goal = world.goal()
        self._built: Form | None = None
        self._built_at: int | None = None
        self._is_consistent = bool(len(consistent([self._goal])))

    @property
    def work(self) -> int:
        return self._search.work + self._bank.work

    def one(self, complexity: int) -> Form | None:
        return self._search.form(self._goals(complexity)) if self._is_consistent else None

    def every(self, complexity: int) -> list[Form]:
        from refasp.enumeration.wide.derivations import Derivations

        if not self._is_consistent:
            return []
        search = Search(self._bank, is_exhaustive=True)
        search.work = self._search.work
        return sorted(Derivations(search, self._goals(complexity)).forms())

    def some_form(self) -> Form | None:
        """A form of any complexity, and shorter as the search goes on. None proves nothing."""
        from refasp.enumeration.wide import construction

        grammar, bank, goal = self._grammar, self._bank, self._goal
        if self._built_at is None:
            for sort in grammar.sorts.values():
                if sort in grammar.categories:
                    bank.level(sort, 1)
                    bank.affords(sort, _FIRST_LEVELS, self._search.allowance)
            self._built = construction.constructed(grammar, bank, goal)
        elif self.work >= 2 * self._built_at:
            words = min(self.work // _WORK_PER_WORD, _MOST_WORDS)
            forms = self._built, construction.covered(grammar, bank, goal, words)
            self._built = min(filter(None, forms), default=None)
        else:
            return self._built
        self._built_at = self.work
        return self._built

    def can_name(self, work: int | None = None) -> bool | None:
        """Whether any form refers, by the values of all forms. None if they take more `work`."""
        bank, root = self._bank, self._grammar.root
        is_closed = bank.close(self._grammar.categories, work or 2 * self._search.allowance)
        levels = (bank.level(root, size) for size in range(1, bank.height(root) + 1))
        if self._is_consistent and any(any(matches(self._goal, x.rows, 1)) for x in levels):
            return True
        return False if is_closed else None

    def _goals(self, complexity: int) -> Goals:
        return Goals(self._grammar.root, complexity, self._goal)
