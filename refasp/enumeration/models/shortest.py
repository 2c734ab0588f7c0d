"""The shortest forms that refer, by raising the complexity until clingo finds one."""

from collections.abc import Iterator

from refasp.domain.scene import Domain
from refasp.enumeration.models import answers as models
from refasp.enumeration.solver import answers, first_answer, grounded
from refasp.logic.forms import Form
from refasp.support.errors import LimitError
from refasp.support.limits import MAX_COMPLEXITY

_ENCODING = "shortest.lp"


class Search:
    """No form shorter than `complexity` refers, at any moment, even if the search is cut off."""

    def __init__(self, domain: Domain, without: frozenset[str], start: int = 2) -> None:
        self._domain = domain
        self._facts = models.scene_facts(domain, without)
        self.complexity = start

    def within(self, bound: int) -> Form | None:
        """A shortest form, if there is one up to the bound."""
        while self.complexity <= bound:
            control = grounded(_ENCODING, f"{self._facts} one_will_do.", self.complexity)
            if atoms := first_answer(control):
                return models.Decoder(self._domain).form(atoms)
            self.complexity += 1
        return None

    def one(self) -> Form:
        form = self.within(MAX_COMPLEXITY)
        if form is None:
            raise LimitError(
                f"the answer is unknown: no form up to complexity {MAX_COMPLEXITY} refers"
            )
        return form

    def every(self) -> Iterator[Form]:
        control = grounded(_ENCODING, self._facts, self.one().complexity, ["0"])
        return map(models.Decoder(self._domain).form, answers(control))
