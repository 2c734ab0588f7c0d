"""Writing forms, apart from reading them, so that a command that only prints starts quickly."""

from collections.abc import Callable
from typing import Any

from refasp.core.domain.scene import Domain
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form as Form
from refasp.core.logic.forms import Node, as_lists, plain
from refasp.core.logic.signature import signature_of
from refasp.core.logic.syntax import Logic
from refasp.core.notation.printers import MANCHESTER, printer
from refasp.core.notation.printers import NOTATIONS as NOTATIONS
from refasp.readings.evaluator import number
from refasp.readings.evaluator.evaluator import Evaluator

ENGLISH = "english"
# The choices of `--format`.
FORMATS = (*NOTATIONS, MANCHESTER, ENGLISH)


class Writer:
    """Writes many forms of one logic, in a notation or in English."""

    def __init__(
        self, notation: str, domain: Domain | None, inflect: bool = False, logic: Logic = GENX
    ) -> None:
        self.is_json = notation == "json"
        self.show = _shower("text" if self.is_json else notation, domain, logic)
        self._is_english = notation == ENGLISH
        self._signature = signature_of(logic)
        self._evaluator = Evaluator(domain, logic) if domain and inflect else None
        if inflect:
            number.check_inflection(self._signature)

    def cite(self, node: Node) -> str:
        """The form as it stands inside a sentence."""
        return f"“{self.show(node)}”" if self._is_english else self.show(node)

    def record(self, node: Node) -> dict[str, Any]:
        form = node if isinstance(node, Form) else self._signature.canonical(node)
        return {
            "form": self.show(node),
            "tree": as_lists(plain(node)),
            "complexity": form.complexity,
        }

    def inflected(self, form: Form) -> Node:
        """With sg and plu, if those were asked for."""
        return number.inflect(form, self._evaluator) if self._evaluator else form


def _shower(notation: str, domain: Domain | None, logic: Logic) -> Callable[[Node], str]:
    if notation != ENGLISH:
        return printer(notation, domain, logic).show
    from refasp.language.realiser import Realiser

    return Realiser(domain, logic).say
