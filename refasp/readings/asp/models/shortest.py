"""The shortest forms that refer, by raising the complexity until clingo finds one."""

from clingo import Model

from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.readings.asp.models import answers as models
from refasp.readings.asp.solver import grounded

_ENCODING = "shortest.lp"
# Grounding this many rules takes about as long as a conflict.
_RULES_PER_CONFLICT = 20
# Up to this complexity a search takes less time than reading its statistics would.
_FREE_LEVELS = 6


class ExhaustedError(Exception):
    """clingo has had all the conflicts that it may."""


class TreeSearch:
    """Under genx. It must be asked for a complexity only when no form of a lower one refers.

    Effort is counted in `conflicts`, and not timed, so that it runs out repeatably.
    """

    def __init__(self, problem: Problem, conflicts: int | None = None) -> None:
        self._domain = problem.domain
        self._conflicts = conflicts
        self._facts = models.scene_facts(problem.domain, problem.without)

    def one(self, complexity: int) -> Form | None:
        return next(iter(self._forms(complexity, one_will_do=True)), None)

    def every(self, complexity: int) -> list[Form]:
        return sorted(self._forms(complexity, one_will_do=False))

    def _forms(self, complexity: int, one_will_do: bool) -> list[Form]:
        if complexity == 1:  # a determiner needs an argument
            return []
        facts = f"{self._facts} one_will_do." if one_will_do else self._facts
        options = [] if one_will_do else ["0"]
        if self._conflicts is not None:
            if self._conflicts <= 0:
                raise ExhaustedError
            options.append(f"--solve-limit={self._conflicts}")
        control = grounded(_ENCODING, facts, complexity, options)
        decoder, forms = models.Decoder(self._domain), list[Form]()

        def keep(model: Model) -> None:
            forms.append(decoder.form(model.symbols(shown=True)))

        # Python's signal handlers run only between the waits.
        with control.solve(on_model=keep, async_=True) as handle:
            while not handle.wait(0.05):
                pass
            result = handle.get()
        if not (result.exhausted or (forms and one_will_do)):
            raise ExhaustedError
        if self._conflicts is not None and complexity > _FREE_LEVELS:
            statistics = control.statistics
            rules = statistics["problem"]["lp"]["rules"]
            conflicts = statistics["solving"]["solvers"]["conflicts"]
            self._conflicts -= int(conflicts + rules / _RULES_PER_CONFLICT)
        return forms


class Search:
    """Under genx, with no limit on clingo. No form shorter than `complexity` refers."""

    def __init__(self, problem: Problem, start: int = 2) -> None:
        self._trees = TreeSearch(problem)
        self.complexity = start

    def within(self, bound: int) -> Form | None:
        """A shortest form, if there is one up to the bound."""
        while self.complexity <= bound:
            if form := self._trees.one(self.complexity):
                return form
            self.complexity += 1
        return None
