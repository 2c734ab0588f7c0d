"""Forms on the command line: where they come from, and how they are shown."""

from argparse import Namespace
from collections.abc import Callable
from typing import Any

from refasp.cli.options.common import ENGLISH
from refasp.cli.render.terminal import say, say_json
from refasp.domain.scene import Domain
from refasp.logic import number
from refasp.logic.evaluator import Evaluator
from refasp.logic.forms import Form, Node, as_lists, canonical
from refasp.notation.printers import printer
from refasp.support.errors import InputError
from refasp.support.files import STDIN


class Display:
    """Shows forms in the chosen notation. Under JSON, the `form` key is in text notation."""

    def __init__(self, notation: str, domain: Domain | None, inflect: bool = False) -> None:
        self.is_json = notation == "json"
        self.show = _shower("text" if self.is_json else notation, domain)
        self._is_english = notation == ENGLISH
        self._evaluator = Evaluator(domain) if domain and inflect else None

    def cite(self, node: Node) -> str:
        """The form as it stands inside a sentence."""
        return f"“{self.show(node)}”" if self._is_english else self.show(node)

    def record(self, node: Node) -> dict[str, Any]:
        complexity = canonical(node).complexity
        return {"form": self.show(node), "tree": as_lists(node), "complexity": complexity}

    def print(self, form: Form, comment: str = "", **keys: object) -> None:
        """One line that `--forms` reads back. The `keys` are for JSON, and the comment for text."""
        node = number.inflect(form, self._evaluator) if self._evaluator else form
        if self.is_json:
            say_json(self.record(node) | keys)
        else:
            say(self.show(node) + (f"\t# {comment}" if comment else ""))


def _shower(notation: str, domain: Domain | None) -> Callable[[Node], str]:
    if notation != ENGLISH:
        return printer(notation, domain).show
    from refasp.language.realiser import Realiser

    return Realiser(domain).say


def check_one_stdin(arguments: Namespace, domains: list[str]) -> None:
    others = (getattr(arguments, key, None) for key in ("forms", "encoding", "rules", "sentences"))
    if [*domains, *others, *getattr(arguments, "lexicon", ())].count(STDIN) > 1:
        raise InputError("standard input can be read only once", "put one of the two in a file")
