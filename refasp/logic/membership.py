"""Whether a form is in Z, by the evaluator alone."""

from functools import lru_cache

from refasp.domain.scene import Domain
from refasp.logic.evaluator import Evaluator
from refasp.logic.forms import Form, Label
from refasp.logic.vocabulary import is_foreign, is_removed


class Membership:
    def __init__(self, domain: Domain, without: frozenset[str]) -> None:
        self.domain = domain
        self.without = without
        self.evaluator = Evaluator(domain)
        self.in_language = lru_cache(2**16)(self._in_language)

    def __contains__(self, form: Form) -> bool:
        """Whether the form is in Z_j, for j its own complexity."""
        return self.evaluator.refers(form) and self.in_language(form)

    def allows(self, op: str, label: Label) -> bool:
        return not is_removed(op, label, self.without) and not is_foreign(op, label, self.domain)

    def _in_language(self, form: Form) -> bool:
        return self.allows(form.op, form.label) and all(map(self.in_language, form.children))
